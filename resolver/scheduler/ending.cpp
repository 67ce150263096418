#include "resolver/scheduler/ending.hpp"

#include <cassert>

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"

namespace riposte {
namespace {

Symbol outcome_by(Battle& battle, const Verdict& verdict) {
  if (!verdict.highest) return verdict.outcome;
  const Fixed party = evaluate(battle, *verdict.highest, Context::of(battle.side(Side::kParty).members.front()));
  const Fixed enemy = evaluate(battle, *verdict.highest, Context::of(battle.side(Side::kEnemy).members.front()));
  if (party == enemy) return word("draw");
  return party > enemy ? word("party") : word("enemy");
}

/// Whether the last of a beaten side to go was one who fled.
bool has_fled(const Battle& battle, Side side) {
  // By when each went, and whether it fled.
  std::pair<Seq, bool> last;
  for (const UnitId id : battle.side(side).members) {
    const Unit& unit = battle.units[id];
    if (unit.is_pet() ? battle.rules->battle.pets_keep_side_alive : !unit.summoned())
      last = std::max(last, {unit.alive() ? unit.departure : unit.death, unit.alive() && unit.fled});
  }
  return last.second;
}

}  // namespace

void end_battle(Battle& battle, Symbol outcome, Symbol reason) {
  assert(!battle.over());
  battle.outcome = outcome;
  battle.reason = reason;
  Event& event = begin_event(battle, EventType::kBattleEnd, 0);
  event.names[Event::kOtherWord] = outcome;
  event.names[Event::kWord] = reason;
}

[[gnu::noinline]] void work_out_objectives(Battle& battle) {
  const Encounter& encounter = *battle.field.encounter;
  const Context context = Context::of(UnitId{});
  const Seq next_seq = battle.next_seq;
  const std::int64_t work_left = battle.work_left;
  if (encounter.defeat && holds(battle, *encounter.defeat, context))
    return end_battle(battle, word("enemy"), word("objective"));
  if (encounter.victory && holds(battle, *encounter.victory, context))
    return end_battle(battle, word("party"), word("objective"));
  const auto lasts = [](const std::optional<Formula>& one) { return !one || one->reads_only_roster; };
  // One that warns does so every time.
  if (lasts(encounter.defeat) && lasts(encounter.victory) && battle.next_seq == next_seq)
    battle.cache.objectives_work = work_left - battle.work_left;
}

[[gnu::noinline]] void settle_defeat(Battle& battle) {
  const bool party_stands = battle.side(Side::kParty).fighters > 0;
  const bool enemy_stands = battle.side(Side::kEnemy).fighters > 0;
  if (const Encounter* encounter = battle.field.encounter) {
    const bool more_waves = std::cmp_less_equal(battle.field.wave, encounter->waves.size());
    battle.field.wave_due = party_stands && more_waves;
    if (party_stands && (more_waves || encounter->only_by_victory)) return;
    // The enemy has not fallen while it has waves to come.
    if (more_waves)
      return end_battle(battle, word("enemy"), has_fled(battle, Side::kParty) ? word("fled") : word("defeat"));
  }
  if (!party_stands && !enemy_stands)
    return end_battle(battle, outcome_by(battle, battle.rules->battle.when_both_fall), word("defeat"));
  const bool fled = has_fled(battle, party_stands ? Side::kEnemy : Side::kParty);
  end_battle(battle, party_stands ? word("party") : word("enemy"), fled ? word("fled") : word("defeat"));
}

[[gnu::noinline]] void end_at_round_limit(Battle& battle) {
  end_battle(battle, outcome_by(battle, battle.rules->battle.at_round_limit), word("round_limit"));
}

}  // namespace riposte
