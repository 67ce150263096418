#include "resolver/mechanics/passives.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"

namespace riposte {
namespace {

bool is_used_up(const Instance& instance) {
  const Buff& buff = *instance.buff;
  const auto is_over = [](const CountFormula& part, std::int32_t left) { return part.formula && left <= 0; };
  return is_over(buff.duration.turns, instance.left.turns) || is_over(buff.duration.rounds, instance.left.rounds) ||
         is_over(buff.duration.uses, instance.left.uses) || (buff.shield && !instance.shield);
}

/// The instance that a passive goes on from when it returns to a unit, or none. One that is used up is given each time.
InstanceId take_former(Battle& battle, UnitId unit, const Buff& buff, Grantor grantor) {
  if (index_of(unit) >= battle.field.extras.size()) return InstanceId::kNone;
  std::vector<InstanceId>& former = battle.field.extras[unit].former_passives;
  if (!former.empty()) battle.spend_work(std::ssize(former));
  InstanceId used_up = InstanceId::kNone;
  for (const InstanceId id : former) {
    const Instance& old = battle.instances[id];
    if (old.buff != &buff || old.grantor != grantor) continue;
    if (!is_used_up(old)) {
      std::erase(former, id);
      return id;
    }
    used_up = id;
  }
  return used_up;
}

InstanceId place_or_resume(Battle& battle, const Context* logged, UnitId unit, const Buff& buff, Grantor grantor) {
  const InstanceId former = take_former(battle, unit, buff, grantor);
  if (former == InstanceId::kNone) return place_buff(battle, logged, buff, unit, {.passive = true, .grantor = grantor});

  const Instance old = battle.instances[former];
  if (is_used_up(old)) return InstanceId::kNone;
  const InstanceId id = place_buff(battle, logged, buff, unit,
                                   {.duration = old.left, .shield = old.shield, .passive = true, .grantor = grantor});
  if (id == InstanceId::kNone) return id;
  battle.instances[id].set_in_act = old.set_in_act;
  for (std::size_t i = buff.values.formulas.size(); i < buff.cell_count; ++i)
    battle.cells[battle.instances[id].cells + i] = battle.cells[old.cells + i];
  return id;
}

/// A unit's passives are its own doing, whoever gave them.
InstanceId place_passive(Battle& battle, const Context* context, UnitId unit, const Buff& buff, Grantor grantor) {
  if (context == nullptr) return place_or_resume(battle, nullptr, unit, buff, grantor);
  Context own = *context;
  own.source = unit;
  return place_or_resume(battle, &own, unit, buff, grantor);
}

void end_if_sourceless(Battle& battle, InstanceId id, UnitId source) {
  const Unit& unit = battle.units[source];
  if (!unit.active()) remove_buff(battle, {.cause = unit.departure}, id, word("source_lost"));
}

}  // namespace

void give_passive(Battle& battle, const Context* context, UnitId unit, const Buff& buff, Grantor grantor) {
  if (!buff.is_wide()) {
    place_passive(battle, context, unit, buff, grantor);
    return;
  }
  if (battle.auras.size() >= limits::kAuras) return warn(battle, word("buff_limit"), buff.pointer);
  battle.auras.push_back({unit, &buff, grantor});
  if (context != nullptr) raise_auras(battle, context, unit);
}

void take_passives(Battle& battle, const Context& context, UnitId unit, Grantor grantor, Symbol reason) {
  battle.spend_work(work::of_scan(battle.auras.size() + battle.units[unit].size));
  const auto is_taken = [&](const Aura& aura) { return aura.unit == unit && aura.grantor == grantor; };
  // A buff that covers many gives no skills, so removing one leaves this list alone.
  for (const Aura& aura : battle.auras) {
    if (is_taken(aura) && aura.raised != InstanceId::kNone) remove_buff(battle, context, aura.raised, reason);
  }
  battle.auras.erase_above(0, is_taken);
  remove_buffs(battle, context, unit, reason,
               [&](const Instance& held) { return held.passive && held.bearer == unit && held.grantor == grantor; });
}

[[gnu::noinline]] void raise_auras(Battle& battle, const Context* context, UnitId unit) {
  if (!battle.units[unit].active()) return;
  battle.spend_work(work::of_scan(battle.auras.size()));
  as_one_change(battle, [&] {
    for (Aura& aura : battle.auras) {
      if (aura.unit != unit || (aura.raised != InstanceId::kNone && !battle.instances[aura.raised].gone)) continue;
      aura.raised = place_passive(battle, context, unit, *aura.buff, aura.grantor);
    }
  });
}

bool auras_move_caps(const Battle& battle, UnitId unit) {
  return std::ranges::any_of(battle.auras,
                             [&](const Aura& aura) { return aura.unit == unit && aura.buff->moves_caps; });
}

[[gnu::noinline]] void end_sourceless_buffs(Battle& battle) {
  for (const Aura& aura : battle.auras) {
    if (aura.raised != InstanceId::kNone) end_if_sourceless(battle, aura.raised, aura.unit);
  }
  if (!battle.rules->has_bound_buffs) return;
  const auto is_bound = [](const Instance& held) { return held.buff->bound && !held.passive; };
  for (const UnitId unit : battle.unit_ids())
    for_each_buff(battle, unit, is_bound,
                  [&](InstanceId id) { end_if_sourceless(battle, id, battle.instances[id].caster); });
}

}  // namespace riposte
