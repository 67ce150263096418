#include "resolver/scheduler/waves.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/passives.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

void end_buffs_of_wave(Battle& battle, const Context& context) {
  const Revision& revision = battle.revision();
  for (const UnitId id : battle.side(Side::kParty).members) {
    remove_buffs(battle, context, id, word("wave_end"), [&](const Instance& held) {
      return !held.passive && !held.buff->carries_over && held.buff != terrain_buff_under(battle, id) &&
             (revision.waves_end_the_weather || !held.buff->is_weather);
    });
  }
  if (revision.waves_inherit_side_buffs) return;
  remove_buffs(battle, context, battle.side(Side::kEnemy).members.front(), word("wave_end"), [&](const Instance& held) {
    const bool is_carried = held.buff->carries_over && battle.units[held.caster].side == Side::kParty;
    return held.buff->is_wide() && !held.passive && !is_carried && !held.buff->is_weather;
  });
}

void dismiss_wave(Battle& battle, const Context& context) {
  for (const UnitId id : battle.side(Side::kEnemy).members) {
    if (battle.units[id].place != Place::kGone) leave(battle, context, id, Place::kGone, word("dismissed"));
    battle.units[id].left_a_gap = false;
  }
  if (!battle.revision().waves_inherit_side_buffs) end_sourceless_buffs(battle);
  battle.stack.note_roster_change();
}

void bring_on_wave(Battle& battle, const Context& context, const Wave& wave) {
  std::size_t arrived = 0;
  if (battle.revision().waves_ignore_the_bench) {
    for (; arrived < wave.units.size() && has_room(battle); ++arrived) {
      const UnitSpec& spec = wave.units[arrived].spec;
      const UnitId id = battle.units.next_id();
      add_newcomer(battle, {.spec = &spec,
                            .side = Side::kEnemy,
                            .level = spec.level,
                            .row = spec.row,
                            .slot = free_slot(battle, Side::kEnemy, spec.row)});
      bring_on(battle, context, EventType::kSpawn, id);
    }
  } else {
    const UnitId first = battle.units.next_id();
    arrived = add_wave(battle, wave);
    bring_on(battle, context, EventType::kSpawn, first);
  }
  if (arrived < wave.units.size()) warn(battle, word("no_room"), wave.units[arrived].pointer);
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

[[gnu::noinline]] void respawn_the_dead(Battle& battle) {
  std::vector<Context> risen;
  const auto finish = [&] {
    finish_revivals(battle, risen, Fixed::max());
    for (const Context& context : risen) --battle.units[context.target()].respawns;
    risen.clear();
  };
  as_one_change(battle, [&] {
    for (const UnitId id : battle.unit_ids()) {
      const Unit& unit = battle.units[id];
      if (!unit.will_respawn()) continue;
      Context context = Context::of(id, unit.death);
      if (battle.round <= unit.death_round + evaluate_whole(battle, unit.spec->respawn.rounds, context)) continue;
      context[Who::kTarget] = id;
      if (stand_up(battle, context, battle.field.grid != nullptr ? battle.extras_of(id).home : GridCell{}))
        risen.push_back(context);
      if (battle.revision().clamps_midway) finish();
    }
    finish();
  });
}

}  // namespace riposte
