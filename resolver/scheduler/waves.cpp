#include "resolver/scheduler/waves.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte {

void start_wave(Battle& battle) {
  Field& field = battle.field;
  const Wave& wave = field.encounter->waves[field.wave - 1];
  field.wave_due = false;
  begin_event(battle, EventType::kWaveStart, 0).numbers[Event::kAmount] = Fixed::from_whole(++field.wave);
  const Context context{.cause = publish(battle)};
  for (const UnitId id : battle.side(Side::kParty).members) {
    remove_buffs(battle, context, id, word("wave_end"),
                 [](const Instance& held) { return !held.passive && !held.buff->carries_over; });
  }
  for (const UnitId id : battle.side(Side::kEnemy).members) {
    if (battle.units[id].place != Place::kGone) leave(battle, context, id, Place::kGone, word("dismissed"));
    battle.units[id].left_a_gap = false;
  }
  battle.roster_changed = true;
  for (const WaveUnit& unit : wave.units) {
    if (!has_room(battle)) return warn(battle, word("no_room"), unit.pointer);
    bring_on(battle, context, EventType::kSpawn, {.spec = &unit.spec, .side = Side::kEnemy, .level = unit.spec.level});
  }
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
