#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Raises the `applied` or `removed` triggers of an instance, for the last event.
void raise_own_reactions(Battle& battle, InstanceId id);

/// Raises at once, for the context's target, an instance's triggers for a moment that has not come. They get an event
/// with no numbers, whose units are the bearer where the trigger says `self`, and otherwise the context's source.
void run_triggers(Battle& battle, const Context& context, InstanceId id, const Moment& moment);

/// Raises at once the reaction whose `trigger` is the context's event, for the event that it had.
void repeat_trigger(Battle& battle, const Context& context);

/// Sorts the raised reactions above `floor` and moves them on top of the stack.
void release_batch(Battle& battle, PodVector<Reaction>& raised, std::size_t floor);
[[gnu::always_inline]] inline void release(Battle& battle, PodVector<Reaction>& raised, std::size_t floor) {
  if (usually(raised.size() == floor)) return;
  if (raised.size() > floor + 1) return release_batch(battle, raised, floor);
  battle.stack.waiting.emplace_back(raised.back());
  raised.pop_back();
}

/// Takes the reaction that is next of those that wait. If it fires, its actions go on the stack.
void start_reaction(Battle& battle);

/// Runs the `before` triggers on the draft. False if one cancels it.
bool intercept(Battle& battle);

}  // namespace riposte
