#include "resolver/scheduler/phases.hpp"

namespace riposte {
namespace {

bool has_a_choice(Battle& battle, const Turn& turn) {
  const Unit& unit = battle.units[turn.actor];
  return !turn.is_done && unit.active() && !battle.stunned(unit) && !battle.is_busy(turn.actor) &&
         !unit.spec->shows_intent;
}

void end_phase(Battle& battle) {
  for (Turn& turn : battle.queue.phase) {
    if (!has_a_choice(battle, turn)) continue;
    turn.is_done = true;
    if (counts_down(battle, turn) && !turn.has_acted()) ++battle.units[turn.actor].acts;
  }
}

}  // namespace

bool has_open_turns(Battle& battle) {
  battle.spend_work(work::of(battle.queue.phase.size()));
  for (Turn& turn : battle.queue.phase) {
    if (!battle.units[turn.actor].active()) turn.is_done = turn.is_lost = true;
  }
  return std::ranges::count(battle.queue.phase, false, &Turn::is_done) > 0;
}

std::vector<Turn*> turns_with_a_choice(Battle& battle) {
  std::vector<Turn*> turns;
  for (Turn& turn : battle.queue.phase) {
    battle.spend_work(1 + work::of_scan(turns.size()));
    if (has_a_choice(battle, turn) && std::ranges::count(turns, turn.actor, &Turn::actor) == 0) turns.push_back(&turn);
  }
  return turns;
}

Turn& first_open_turn(Battle& battle, UnitId named) {
  std::vector<Turn>& phase = battle.queue.phase;
  const auto found = std::ranges::find_if(phase, [&](const Turn& turn) {
    return has_a_choice(battle, turn) && (named == UnitId::kNone || turn.actor == named);
  });
  return *(found != phase.end() ? found : std::ranges::find(phase, false, &Turn::is_done));
}

Turn* turn_to_act_in(Battle& battle) {
  const std::vector<Question>& open = battle.questions.open;
  if (open.empty()) return &first_open_turn(battle);
  if (!open.front().answer.ends_phase) return &first_open_turn(battle, open.front().unit);
  end_phase(battle);
  return nullptr;
}

}  // namespace riposte
