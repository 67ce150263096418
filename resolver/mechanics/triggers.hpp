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
inline void release(Battle& battle, PodVector<Reaction>& raised, std::size_t floor) {
  if (raised.size() != floor) release_batch(battle, raised, floor);
}

/// The context of a reaction's formulas.
Context reaction_context(const Battle& battle, const Reaction& reaction);

/// The checks at a reaction's time. May roll dice.
bool may_fire(Battle& battle, const Reaction& reaction, const Context& context);

/// Logs `trigger` and spends the limit and a use. The context's cause becomes that event.
void fire(Battle& battle, const Reaction& reaction, Context& context);

/// Runs the `before` triggers on the draft. False if one cancels it.
bool intercept(Battle& battle);

}  // namespace riposte
