#include "resolver/mechanics/triggers.hpp"

#include <cassert>

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

enum Counter : std::uint8_t { kFiredInBattle, kFiredInRound, kCountedRound, kHeard };

/// Off the field a unit hears nothing but its own leaving.
bool is_present(const Unit& unit, UnitId id, const Event& event) {
  return unit.life != Life::kDead &&
         (unit.place == Place::kField || (event.type == EventType::kLeave && event.source == id));
}

/// An event, as the search for its listeners needs it.
struct Call {
  const Event& event;
  EventRef ref;
  /// That of the reactions to it.
  Seq cause;
};

[[gnu::noinline]] PodVector<Reaction>& list_for_later(DeathCheck& check, const Trigger& trigger) {
  check.is_due = true;
  return trigger.after == Trigger::After::kDeathPass ? check.after_pass : check.after_check;
}

/// Where a reaction that is raised waits to be released.
[[gnu::always_inline]] inline PodVector<Reaction>& list_for(Stack& stack, const Trigger& trigger) {
  stack.idle = false;
  if (rarely(trigger.is_late)) return list_for_later(stack.death_check, trigger);
  return trigger.immediate ? stack.immediate : stack.deferred;
}

/// Of the targets that an event lists, the first that a trigger asks for. With none listed, its source stands in.
[[gnu::always_inline]] inline UnitId match_listed(Battle& battle, const Event& event, const Trigger& trigger,
                                                  UnitId bearer) {
  battle.spend_work(work::of(event.details.size()));
  for (const Detail& target : battle.details_of(event)) {
    if (is_in_pool(battle, bearer, trigger.target, target.unit)) return target.unit;
  }
  return trigger.target == Pool::kAnyone ? event.source : UnitId::kNone;
}

/// Raises a reaction for each of a buff's triggers that hears the event. `before` triggers are only lined up.
[[gnu::always_inline]] inline void match_triggers(Battle& battle, Call call, Phase phase, UnitId bearer,
                                                  BorneBuff borne) {
  const Event& event = call.event;
  for (const Trigger& trigger : borne.buff->triggers) {
    if (rarely(!trigger.hears(phase, event.type))) continue;
    battle.spend_work(work::kSmall);
    // What is aimed at a cell may have no target, and then its source stands in.
    UnitId event_target = event.target != UnitId::kNone ? event.target : event.source;
    if (rarely(lists_targets(event.type))) {
      event_target = match_listed(battle, event, trigger, bearer);
      if (event_target == UnitId::kNone) continue;
    } else if (rarely(!is_in_pool(battle, bearer, trigger.target, event.target))) {
      continue;
    }
    if (rarely(!is_in_pool(battle, bearer, trigger.source, event.source))) continue;
    battle.spend_work(work::kKept);
    Reaction& reaction =
        (phase == Phase::kBefore ? battle.scratch.interceptors : list_for(battle.stack, trigger)).emplace_back();
    reaction.trigger = &trigger;
    reaction.instance = borne.instance;
    reaction.bearer = bearer;
    reaction.event_target = event_target;
    reaction.event = call.ref;
    reaction.cause = call.cause;
  }
}

template <Phase kPhase>
[[gnu::always_inline]] inline void match_buffs(Battle& battle, Call call, UnitId id) {
  const Unit& unit = battle.units[id];
  if (rarely(!unit.active()) && !is_present(unit, id, call.event)) return;
  battle.spend_work(work::kSmall + work::of_scan(unit.size));
  for (const BorneBuff& borne : unit.buffs) {
    if (usually(borne.buff->listens.contains(kPhase, call.event.type))) match_triggers(battle, call, kPhase, id, borne);
  }
}

/// Most triggers listen only to their own bearer, so most events need no look at anyone but their source and targets.
template <Phase kPhase>
[[gnu::noinline]] void ask_own_listeners(Battle& battle, Call call) {
  const Event& event = call.event;
  const auto hears = [&, type = event.type](UnitId id, ListenerMask Listeners::*part) {
    return id != UnitId::kNone && (battle.units[id].listens.*part).contains(kPhase, type);
  };
  const UnitId asked = hears(event.source, &Listeners::as_source) ? event.source : UnitId::kNone;
  if (asked != UnitId::kNone) match_buffs<kPhase>(battle, call, asked);
  if (event.target != asked && hears(event.target, &Listeners::as_target))
    match_buffs<kPhase>(battle, call, event.target);
  if (usually(!lists_targets(event.type))) return;
  for (const Detail& target : battle.details_of(event)) {
    if (target.unit != asked && hears(target.unit, &Listeners::as_target))
      match_buffs<kPhase>(battle, call, target.unit);
  }
}

template <Phase kPhase>
[[gnu::noinline]] void ask_everyone(Battle& battle, Call call) {
  const Event& event = call.event;
  const auto hears = [&, type = event.type](UnitId id, ListenerMask Listeners::*part) {
    return (battle.units[id].listens.*part).contains(kPhase, type);
  };
  const PodVector<UnitId>& present = battle.cache.present;
  const UnitId* first = present.begin();
  while (first != present.end() && !hears(*first, &Listeners::to_others)) ++first;
  if (rarely(first == present.end())) {
    if (!battle.rules->cap_movers.contains(event.type)) battle.cache.listens_to_others.remove(kPhase, event.type);
    return ask_own_listeners<kPhase>(battle, call);
  }
  battle.spend_work(work::of(present.size()));
  for (const UnitId id : present) {
    if (hears(id, &Listeners::to_others) || (id == event.source && hears(id, &Listeners::as_source)) ||
        ((id == event.target || lists_targets(event.type)) && hears(id, &Listeners::as_target)))
      match_buffs<kPhase>(battle, call, id);
  }
  const bool has_left = event.type == EventType::kLeave && battle.units[event.source].place != Place::kField;
  if (has_left) ask_own_listeners<kPhase>(battle, call);
}

/// Into running order.
void sort_reactions(Battle& battle, std::span<Reaction> batch) {
  if (batch.size() < 2) return;
  battle.spend_work(2 * work::of_sort(batch.size(), batch.size()));
  for (Reaction& reaction : batch) reaction.speed = attribute(battle, reaction.bearer, AttributeId::kSpeed);
  const auto runs_before = [&](const Reaction& a, const Reaction& b) {
    if (a.trigger->priority != b.trigger->priority) return a.trigger->priority > b.trigger->priority;
    if (a.turn != b.turn) return a.turn < b.turn;
    if (a.bearer != b.bearer) return ranks_before(battle, {-a.speed, a.bearer}, {-b.speed, b.bearer});
    return a.instance != b.instance ? a.instance < b.instance : a.trigger < b.trigger;
  };
  if (!std::ranges::is_sorted(batch, runs_before)) std::ranges::sort(batch, runs_before);
}

/// The source's triggers, then the bystanders', and last the target's. One who is both is what its trigger listens as.
std::uint32_t role_in(const Event& event, const Reaction& reaction) {
  const bool as_source = reaction.trigger->source == Pool::kSelf && reaction.trigger->target != Pool::kSelf;
  if (reaction.bearer == event.target && !as_source) return 2;
  return reaction.bearer == event.source ? 0 : 1;
}

Fixed* counters_of(Battle& battle, const Reaction& reaction) {
  Fixed* const counters = &battle.cells[battle.instances[reaction.instance].cells + reaction.trigger->counters];
  if (const Fixed round = Fixed::from_whole(battle.round); counters[kCountedRound] != round) {
    counters[kCountedRound] = round;
    counters[kFiredInRound] = kZero;
  }
  return counters;
}

bool is_spent(Battle& battle, const Reaction& reaction, const Context& context) {
  const TriggerLimit& limit = reaction.trigger->limit;
  const Fixed* const counters = counters_of(battle, reaction);
  return (limit.battle.value != 0 &&
          counters[kFiredInBattle].whole() >= evaluate_whole(battle, limit.battle, context)) ||
         (limit.round.value != 0 && counters[kFiredInRound].whole() >= evaluate_whole(battle, limit.round, context));
}

/// Applies one `before` trigger that has fired, and raises its actions.
void change_draft(Battle& battle, Reaction reaction, const Context& context) {
  const Trigger& trigger = *reaction.trigger;
  const Fixed before = std::max(draft_of(battle).amount(), kZero);
  if (trigger.amount) {
    const Fixed amount = evaluate(battle, *trigger.amount, context);
    battle.spend_work(battle.entry_work + work::of_scan(draft_of(battle).details.size()));
    Event& draft = draft_of(battle);
    draft.numbers[Event::kAmount] = amount;
    if (draft.type == EventType::kDamage) add_detail(battle, draft, {.name = context.buff, .amount = amount});
  }
  if (trigger.actions.empty() || battle.stack.cut) return;
  Event seen = draft_of(battle);
  seen.numbers[Event::kPrevented] = trigger.cancel ? before : before - std::max(seen.amount(), kZero);
  reaction.event = EventRef::draft(battle.stack.drafts.size() + 1);
  reaction.cause = context.cause;
  battle.stack.drafts.push_back(seen);
  list_for(battle.stack, trigger).push_back(reaction);
}

/// The first of a redirect's units that is on the field and is not the target already.
UnitId new_target(Battle& battle, const Selector& redirect, const Context& context) {
  const Slice found = select(battle, redirect, context);
  const std::span units = std::span{battle.stack.picks}.subspan(found.begin);
  const auto next = std::ranges::find_if(
      units, [&](UnitId id) { return battle.units[id].active() && id != draft_of(battle).target; });
  const UnitId target = next == units.end() ? UnitId::kNone : *next;
  battle.stack.picks.cut_back(found.begin);
  return target;
}

void log_redirect(Battle& battle, const Context& context, UnitId target) {
  Event& event = begin_event(battle, EventType::kRedirect, context);
  event.source = std::exchange(draft_of(battle).target, target);
  event.target = target;
  publish(battle);
}

/// Lines up the triggers that match the draft as it is now, after the first `done`, which do not run again.
void line_up_interceptors(Battle& battle, std::size_t done) {
  PodVector<Reaction>& interceptors = battle.scratch.interceptors;
  interceptors.cut_back(done);
  const Call call{draft_of(battle), kDraft, draft_of(battle).cause};
  battle.cache.listens_to_others.contains(Phase::kBefore, call.event.type)
      ? ask_everyone<Phase::kBefore>(battle, call)
      : ask_own_listeners<Phase::kBefore>(battle, call);
  if (done > 0) {
    battle.spend_work(work::of(interceptors.size() - done, work::of(done)));
    interceptors.erase_above(done, [&](const Reaction& found) {
      return std::ranges::any_of(std::span{interceptors}.first(done), [&](const Reaction& old) {
        return old.trigger == found.trigger && old.instance == found.instance && old.bearer == found.bearer;
      });
    });
  }
  const std::span batch = std::span{interceptors}.subspan(done);
  for (Reaction& reaction : batch) reaction.turn = role_in(draft_of(battle), reaction);
  sort_reactions(battle, batch);
}

/// Whether a reaction runs though its bearer is not alive on the field.
bool acts_when_inactive(const Battle& battle, const Reaction& reaction) {
  const Unit& bearer = battle.units[reaction.bearer];
  return is_present(bearer, reaction.bearer, battle.event(reaction.event)) &&
         (bearer.alive() || reaction.trigger->while_dying);
}

[[gnu::noinline]] bool may_fire_counted(Battle& battle, const Reaction& reaction, const Context& context) {
  const Trigger& trigger = *reaction.trigger;
  if (trigger.limit.any() && is_spent(battle, reaction, context)) return false;
  if (!holds(battle, trigger.condition, context)) return false;
  return trigger.every.value == 1 ||
         (counters_of(battle, reaction)[kHeard] += kOne).whole() % evaluate_whole(battle, trigger.every, context) == 0;
}

/// For a reaction that an action has raised, and that neither `limit` nor `every` counts.
[[gnu::noinline]] bool may_fire_unheard(Battle& battle, const Reaction& reaction, const Context& context) {
  if (!battle.units[reaction.bearer].active() && !acts_when_inactive(battle, reaction)) return false;
  return reaction.origin == Reaction::Origin::kRepeated ||
         (!battle.instances[reaction.instance].gone && holds(battle, reaction.trigger->condition, context));
}

/// Nobody hears a repeat, or a trigger that listens for triggers, so that no two of them go on for ever.
[[gnu::noinline]] void announce_firing(Battle& battle, const Reaction& reaction, Seq seq) {
  if (reaction.origin == Reaction::Origin::kRepeated || reaction.trigger->hears(Phase::kOn, EventType::kTrigger))
    return;
  battle.spend_work(work::kKept);
  battle.stack.firings.push_back({battle.sink.last().place(), reaction});
  raise_reactions(battle, seq, battle.sink.events.back());
}

void raise_at_once(Battle& battle, const Reaction& reaction) {
  battle.spend_work(work::kKept);
  if (!battle.stack.cut) battle.stack.immediate.push_back(reaction);
}

/// Fills in a new context for its formulas and actions.
[[gnu::always_inline]] inline void enter_reaction(const Battle& battle, const Reaction& reaction, Context& context) {
  const Event& event = battle.event(reaction.event);
  const Instance& instance = battle.instances[reaction.instance];
  context.source = context[Who::kSelf] = reaction.bearer;
  context[Who::kCaster] = instance.caster;
  context[Who::kEventSource] = event.source;
  context[Who::kEventTarget] = reaction.event_target;
  context.while_dying = reaction.trigger->while_dying;
  context.instance = reaction.instance;
  context.buff = instance.buff->id;
  context.event = reaction.event;
  context.cause = reaction.cause;
  context.depth = event.depth + 1;
}

/// The checks at a reaction's time. May roll dice.
[[gnu::always_inline]] inline bool may_fire(Battle& battle, const Reaction& reaction, const Context& context) {
  if (rarely(reaction.origin != Reaction::Origin::kHeard)) return may_fire_unheard(battle, reaction, context);
  const Trigger& trigger = *reaction.trigger;
  const Unit& bearer = battle.units[reaction.bearer];
  if (rarely(battle.instances[reaction.instance].gone) && !trigger.hears(Phase::kOwnBuff, EventType::kBuffRemoved))
    return false;
  if (rarely(!bearer.active()) && !acts_when_inactive(battle, reaction)) return false;
  if (rarely(trigger.counts)) return may_fire_counted(battle, reaction, context);
  return holds(battle, trigger.condition, context);
}

/// Logs `trigger` and spends the limit and a use. The context's cause becomes that event.
[[gnu::always_inline]] inline void fire(Battle& battle, const Reaction& reaction, Context& context) {
  if (rarely(reaction.origin != Reaction::Origin::kHeard)) {
    // What it does has the tags of the action that ran it.
    if (reaction.event.is_draft()) context.tags = battle.event(reaction.event).tags;
  } else if (rarely(reaction.trigger->counts) && reaction.trigger->limit.any()) {
    Fixed* const counters = counters_of(battle, reaction);
    counters[kFiredInBattle] += kOne;
    counters[kFiredInRound] += kOne;
  }
  Instance& instance = battle.instances[reaction.instance];
  const bool used_up = rarely(instance.left.uses > 0) && !instance.gone && --instance.left.uses == 0;
  add_up(battle, [&](auto& statistics) { ++statistics.buff(context.source, context.buff).triggers; });
  const bool is_heard = rarely(battle.cache.listens.contains(Phase::kOn, EventType::kTrigger));
  if (is_heard || !leave_out(battle, EventType::kTrigger)) {
    Event& event = begin_event(battle, EventType::kTrigger, context);
    event.numbers[Event::kInstance] = Fixed::from_whole(static_cast<std::int64_t>(reaction.instance));
    const Seq seq = publish_unheard(battle);
    if (is_heard) announce_firing(battle, reaction, seq);
  }
  context.cause = battle.next_seq - 1;
  if (rarely(used_up)) remove_buff(battle, context, reaction.instance, word("used_up"));
}

/// For the reaction whose frame is on top, which goes.
[[gnu::noinline]] void cut_chain(Battle& battle, const Reaction& reaction) {
  Stack& stack = battle.stack;
  stack.cut = true;
  Event& event = begin_event(battle, EventType::kChainCut, stack.frames.back().context);
  event.names[Event::kOtherWord] = reaction.trigger->pointer;
  stack.frames.pop_back();
  publish(battle);
}

}  // namespace

[[gnu::noinline]] void raise_reactions(Battle& battle, Seq seq, const Event& event) {
  const Call call{event, EventRef::in_sink(&event - battle.sink.events.data()), seq};
  if (battle.cache.listens_to_others.contains(Phase::kOn, event.type)) {
    battle.caps_may_have_moved |= battle.rules->cap_movers.contains(event.type);
    if (usually(!battle.stack.cut)) ask_everyone<Phase::kOn>(battle, call);
  } else if (usually(!battle.stack.cut)) {
    ask_own_listeners<Phase::kOn>(battle, call);
  }
}

void raise_own_reactions(Battle& battle, InstanceId id) {
  if (battle.stack.cut) return;
  const Call call{battle.sink.events.back(), battle.sink.last(), battle.next_seq - 1};
  for_each_bearer(battle, id, [&](UnitId bearer) {
    if (!is_present(battle.units[bearer], bearer, call.event)) return;
    battle.spend_work(work::of_scan(battle.instances[id].buff->size));
    match_triggers(battle, call, Phase::kOwnBuff, bearer, {battle.instances[id].buff, id});
  });
}

void run_triggers(Battle& battle, const Context& context, InstanceId id, const Moment& moment) {
  const UnitId bearer = context.target();
  const Buff& buff = *battle.instances[id].buff;
  for (const Trigger& trigger : buff.triggers) {
    if (!trigger.hears(moment.phase, moment.event->type) || battle.stack.cut) continue;
    Event event;
    stamp(battle, event, moment.event->type, context);
    event.source = trigger.source == Pool::kSelf ? bearer : context.source;
    event.target = trigger.target == Pool::kSelf || moment.phase == Phase::kOwnBuff ? bearer : context.source;
    battle.spend_work(work::kKept);
    battle.stack.drafts.push_back(event);
    raise_at_once(battle, {.trigger = &trigger,
                           .instance = id,
                           .bearer = bearer,
                           .event_target = event.target,
                           .origin = Reaction::Origin::kRun,
                           .event = EventRef::draft(battle.stack.drafts.size()),
                           .cause = context.cause});
  }
}

void repeat_trigger(Battle& battle, const Context& context) {
  // An action may have run this listener with no `trigger` event for it to hear.
  if (context.event.is_draft()) return;
  const std::uint32_t heard = context.event.place();
  Reaction reaction = std::ranges::lower_bound(battle.stack.firings, heard, {}, &Firing::place)->reaction;
  if (reaction.trigger->moment.phase == Phase::kBefore) return;
  reaction.origin = Reaction::Origin::kRepeated;
  reaction.cause = context.cause;
  raise_at_once(battle, reaction);
}

[[gnu::noinline]] void release_batch(Battle& battle, PodVector<Reaction>& raised, std::size_t floor) {
  assert(floor < raised.size());
  const std::span batch = std::span{raised}.subspan(floor);
  for (Reaction& reaction : batch) reaction.turn = reaction.cause;
  sort_reactions(battle, batch);
  for (std::size_t i = batch.size(); i-- > 0;) battle.stack.waiting.emplace_back(batch[i]);
  raised.cut_back(floor);
}

void start_reaction(Battle& battle) {
  Stack& stack = battle.stack;
  // Nothing is released before it has fired, so it can stay where it is.
  const Reaction& reaction = stack.waiting.back();
  stack.waiting.pop_back();
  if (rarely(stack.cut)) return;
  battle.show_progress();
  Frame& frame = stack.push(reaction.trigger->actions);
  enter_reaction(battle, reaction, frame.context);
  // A `before` trigger was checked and logged when it changed its event.
  const bool has_fired = rarely(reaction.trigger->moment.phase == Phase::kBefore);
  if (!has_fired && !may_fire(battle, reaction, frame.context)) return stack.frames.pop_back();
  if (rarely(stack.reactions_run++ >= battle.rules->battle.max_chain)) return cut_chain(battle, reaction);

  frame.immediate_floor = stack.immediate.size();
  frame.deferred_floor = stack.deferred.size();
  frame.only_default = reaction.bearer;
  frame.is_step = true;
  if (!has_fired) fire(battle, reaction, frame.context);
}

[[gnu::noinline]] bool intercept(Battle& battle) {
  line_up_interceptors(battle, 0);
  for (std::size_t i = 0; i < battle.scratch.interceptors.size(); ++i) {
    const Reaction reaction = battle.scratch.interceptors[i];
    const Trigger& trigger = *reaction.trigger;
    Context context;
    enter_reaction(battle, reaction, context);
    // It runs within the step of the event that it changes; only its actions are a reaction.
    --context.depth;
    if (!may_fire(battle, reaction, context)) continue;
    const UnitId target = trigger.redirect ? new_target(battle, *trigger.redirect, context) : UnitId::kNone;
    if (trigger.redirect && target == UnitId::kNone) continue;
    fire(battle, reaction, context);
    change_draft(battle, reaction, context);
    if (trigger.cancel) return false;
    if (!trigger.redirect) continue;
    log_redirect(battle, context, target);
    line_up_interceptors(battle, i + 1);
  }
  return true;
}

}  // namespace riposte
