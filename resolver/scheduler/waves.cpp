#include "resolver/scheduler/waves.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/passives.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte {
namespace {

/// It lies on the whole field, or the rules start every battle with it.
bool is_weather(const Battle& battle, const Buff& buff) {
  return buff.covers == Covers::kAll ||
         std::ranges::count(battle.rules->battle.buffs.entries, &buff, &BuffEntry::buff) > 0;
}

void end_buffs_of_wave(Battle& battle, const Context& context) {
  const Revision& revision = battle.revision();
  for (const UnitId id : battle.side(Side::kParty).members) {
    remove_buffs(battle, context, id, word("wave_end"), [&](const Instance& held) {
      return !held.passive && !held.buff->carries_over &&
             (revision.waves_end_the_weather || !is_weather(battle, *held.buff));
    });
  }
  if (revision.waves_inherit_side_buffs) return;
  remove_buffs(battle, context, battle.side(Side::kEnemy).members.front(), word("wave_end"), [&](const Instance& held) {
    const bool is_carried = held.buff->carries_over && battle.units[held.caster].side == Side::kParty;
    return held.buff->is_wide() && !held.passive && !is_carried && !is_weather(battle, *held.buff);
  });
}

void dismiss_wave(Battle& battle, const Context& context) {
  for (const UnitId id : battle.side(Side::kEnemy).members) {
    if (battle.units[id].place != Place::kGone) leave(battle, context, id, Place::kGone, word("dismissed"));
    battle.units[id].left_a_gap = false;
  }
  if (!battle.revision().waves_inherit_side_buffs) end_sourceless_buffs(battle);
  battle.roster_changed = true;
}

void bring_on_wave(Battle& battle, const Context& context, const Wave& wave) {
  const Revision& revision = battle.revision();
  std::int32_t room = battle.rules->battle.field_size;
  UnitId first = battle.units.next_id();
  auto unit = wave.units.begin();
  for (; unit != wave.units.end(); ++unit) {
    const UnitSpec& spec = unit->spec;
    const bool on_bench = !revision.waves_ignore_the_bench && (spec.bench || room-- <= 0);
    if (!on_bench && !has_room(battle)) break;
    add_newcomer(battle, {.spec = &spec, .side = Side::kEnemy, .level = spec.level, .on_bench = on_bench});
    if (revision.arrives_before_auras)
      bring_on(battle, context, EventType::kSpawn, std::exchange(first, battle.units.next_id()));
  }
  bring_on(battle, context, EventType::kSpawn, first);
  if (unit != wave.units.end()) warn(battle, word("no_room"), unit->pointer);
}

}  // namespace

void start_wave(Battle& battle) {
  Field& field = battle.field;
  const Wave& wave = field.encounter->waves[field.wave - 1];
  field.wave_due = false;
  begin_event(battle, EventType::kWaveStart, 0).numbers[Event::kAmount] = Fixed::from_whole(++field.wave);
  const Context context{.cause = publish(battle)};
  as_one_change(battle, [&] {
    end_buffs_of_wave(battle, context);
    dismiss_wave(battle, context);
  });
  bring_on_wave(battle, context, wave);
}

void respawn_the_dead(Battle& battle) {
  if (!battle.cache.has_respawns) return;
  for (const UnitId id : battle.unit_ids()) {
    Unit& unit = battle.units[id];
    if (!unit.will_respawn()) continue;
    Context context = Context::of(id, unit.death);
    if (battle.round <= unit.death_round + evaluate_whole(battle, unit.spec->respawn.rounds, context)) continue;
    context[Who::kTarget] = id;
    revive(battle, context, Fixed::max(), battle.field.grid != nullptr ? battle.extras_of(id).home : GridCell{});
    if (unit.alive()) --unit.respawns;
  }
}

}  // namespace riposte
