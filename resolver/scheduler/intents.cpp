#include "resolver/scheduler/intents.hpp"

#include "resolver/mechanics/events.hpp"
#include "resolver/scheduler/choice.hpp"
#include "resolver/scheduler/usability.hpp"

namespace riposte {
namespace {

/// Leaves them as the stack's only picks. Says whether the act is to keep to them, as it need not where it hits all.
bool pick_intended_targets(Battle& battle, UnitId id, const Intent& intent) {
  PodVector<UnitId>& picks = battle.stack.picks;
  if (intent.node != nullptr && intent.node->to.kind != Selector::Kind::kDefault)
    select(battle, intent.node->to, Context::of(id));
  const std::vector<UnitId> named{picks.begin(), picks.end()};
  picks.clear();
  const Usability usability = examine(battle, id, *means_to(battle, id, intent.skill), 0, Breadth::kEvery);
  if (!usability) return false;
  if (!named.empty() && !keep_named(battle, usability.candidates, named).empty()) return true;
  narrow(battle, usability.candidates, usability.context);
  return usability.candidates.count != Count::kAll;
}

void choose_intent(Battle& battle, UnitId id) {
  const Declaration chosen = choose_ahead(battle, id);
  Intent intent{.stage = Intent::Stage::kShown, .skill = chosen.skill, .node = chosen.node};
  if (intent.skill == nullptr && battle.units[id].form->behaviour == nullptr)
    intent.skill = skill_to_approach_with(battle, id);
  PodVector<UnitId>& picks = battle.stack.picks;
  picks.clear();
  if (intent.skill != nullptr && pick_intended_targets(battle, id, intent))
    intent.targets.assign(picks.begin(), picks.end());
  battle.spend_work(work::kKept + work::of(picks.size(), battle.entry_work));
  Event& event = begin_event(battle, EventType::kIntent, battle.queue.round_start, id);
  if (intent.skill != nullptr) {
    event.names[Event::kSkill] = intent.skill->id;
  } else if (intent.node != nullptr) {
    event.names[Event::kWord] = intent.node->label;
  }
  for (const UnitId target : picks) add_detail(battle, event, {.unit = target});
  picks.clear();
  battle.extras_of(id).intent = std::move(intent);
  publish(battle);
}

/// Each whose intent is stale chooses, and so does each with none for which `is_due` holds.
void show_intents(Battle& battle, const auto& is_due) {
  battle.spend_work(battle.work_of_all_units());
  for (const SideState& side : battle.sides) {
    for (const UnitId id : side.active) {
      if (!battle.units[id].spec->shows_intent || battle.is_busy(id)) continue;
      const Intent& intent = battle.extras_of(id).intent;
      const bool is_forgotten = intent.skill != nullptr && means_to(battle, id, intent.skill) == nullptr;
      if (intent.stage == Intent::Stage::kNone ? is_due(id) : intent.stage == Intent::Stage::kStale || is_forgotten)
        choose_intent(battle, id);
    }
  }
}

bool choices_are_declared(const Battle& battle) {
  return battle.rules->battle.choices == BattleRules::Choices::kRoundStart;
}

/// Where choices are declared, nobody could still answer an intent within the round.
bool should_warn_of_intent(const Battle& battle, UnitId id, UnitId actor) {
  return !choices_are_declared(battle) && battle.units[id].side != battle.units[actor].side;
}

bool is_out_of_range(Battle& battle, UnitId id, const Skill& skill) {
  const KnownSkill* known = battle.field.grid != nullptr ? means_to(battle, id, &skill) : nullptr;
  const bool lacks_target = known != nullptr && examine(battle, id, *known, 0).hindrance == word("no_target");
  battle.stack.picks.clear();
  return lacks_target;
}

}  // namespace

[[gnu::noinline]] void show_intents_before_turn(Battle& battle, UnitId actor) {
  show_intents(battle, [&](UnitId id) { return id == actor || should_warn_of_intent(battle, id, actor); });
}

void show_intents_after_step(Battle& battle) {
  const Queue& queue = battle.queue;
  show_intents(battle, [&](UnitId id) {
    if (queue.next != Queue::Step::kAct) return queue.next == Queue::Step::kRoundStart && choices_are_declared(battle);
    return should_warn_of_intent(battle, id, queue.phase.empty() ? queue.actor : queue.phase.front().actor);
  });
}

[[gnu::noinline]] ActResult follow_intent(Battle& battle, UnitId id, Seq turn_start) {
  Intent intent = std::exchange(battle.extras_of(id).intent, {});
  if (intent.skill == nullptr) {
    const auto result = intent.node != nullptr ? move_or_wait(battle, id, *intent.node, turn_start) : std::nullopt;
    return result ? *result : act_freely(battle, id, turn_start);
  }
  if (intent.node == nullptr && is_out_of_range(battle, id, *intent.skill)) {
    if (battle.queue.has_moved) return ActResult::kDone;
    if (approach(battle, id, turn_start, intent.skill)) {
      battle.extras_of(id).intent = std::move(intent);
      return ActResult::kMoved;
    }
  }
  const Seq cause = intent.node != nullptr ? log_decision(battle, id, *intent.node, turn_start) : turn_start;
  cast_as_chosen(battle, id, intent.skill, cause, std::move(intent.targets));
  return ActResult::kDone;
}

}  // namespace riposte
