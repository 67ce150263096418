#include "resolver/scheduler/countdown.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

bool runs_out(std::int32_t& left) { return left > 0 && --left == 0; }

[[gnu::noinline]] bool recharge(Battle& battle, UnitId id, KnownSkill& known) {
  const bool just_set = known.set_in_act == battle.units[id].acts;
  const Skill& skill = *known.skill;
  const std::int32_t full = evaluate_for(battle, skill.charges, id, known);
  // The act that spends a charge from a full stock starts the wait, and does not count toward it.
  const bool starts_wait = just_set && known.recharged == 0 && known.charges + 1 == full;
  if (known.charges >= full || starts_wait || ++known.recharged < evaluate_for(battle, skill.recharge, id, known))
    return false;
  known.recharged = 0;
  ++known.charges;
  return true;
}

/// Says whether a charge has come back.
[[gnu::always_inline]] inline bool count_down_skill(Battle& battle, UnitId id, const Unit& unit, KnownSkill& known) {
  if (known.cooldown > 0 && known.set_in_act != unit.acts) --known.cooldown;
  return known.skill->recharge.value != 0 && recharge(battle, id, known);
}

[[gnu::noinline]] void log_recharge(Battle& battle, UnitId id, const KnownSkill& known, Seq turn_start) {
  log_skill_changed(battle, Context::of(id, turn_start), id, known);
}

[[gnu::noinline]] void count_down_former_skills(Battle& battle, UnitId id) {
  if (!battle.field.extras.holds(id)) return;
  battle.spend_work(work::of(battle.extras_of(id).former_skills.size()));
  for (KnownSkill& former : battle.extras_of(id).former_skills) count_down_skill(battle, id, battle.units[id], former);
}

[[gnu::noinline]] void expire(Battle& battle, UnitId id, Seq cause) {
  leave(battle, {.cause = cause}, id, Place::kGone, word("expired"));
}

[[gnu::noinline]] void count_down_buffs(Battle& battle, UnitId id, Seq turn_start) {
  const std::uint32_t acts = battle.units[id].acts;
  remove_passing_buffs(battle, {.cause = turn_start}, id, word("expired"),
                       [acts](Instance& held) { return held.set_in_act != acts && runs_out(held.left.turns); });
}

void end_what_runs_out(Battle& battle, const Context& context) {
  for (const SideState& side : battle.sides) {
    for (const UnitId id : side.members) {
      Unit& unit = battle.units[id];
      if (unit.place == Place::kGone) continue;
      remove_passing_buffs(battle, context, id, word("expired"), [](Instance& held) {
        return held.left.rounds > 0 && !held.buff->is_wide() && runs_out(held.left.rounds);
      });
      if (runs_out(unit.summoning.left.rounds)) expire(battle, id, context.cause);
    }
  }
  count_down_zones(battle, context);
  for (std::size_t i = 0; i < battle.wide_buffs.size();) {
    const InstanceId id = battle.wide_buffs[i].instance;
    if (runs_out(battle.instances[id].left.rounds)) {
      remove_buff(battle, context, id, word("expired"));
    } else {
      ++i;
    }
  }
}

}  // namespace

void count_down_turn(Battle& battle, UnitId id, Unit& unit, Seq turn_start) {
  if (unit.all_skills.has_limits) {
    for (KnownSkill& known : unit.skills) {
      if (count_down_skill(battle, id, unit, known)) log_recharge(battle, id, known, turn_start);
    }
  }
  if (rarely(!battle.field.extras.empty())) count_down_former_skills(battle, id);
  if (has_passing_buffs(unit)) count_down_buffs(battle, id, turn_start);
  if (runs_out(unit.summoning.left.turns)) expire(battle, id, turn_start);
}

[[gnu::noinline]] void count_down_round(Battle& battle, Seq round_start) {
  as_one_change(battle, [&] { end_what_runs_out(battle, {.cause = round_start}); });
}

}  // namespace riposte
