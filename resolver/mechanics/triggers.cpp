#include "resolver/mechanics/triggers.hpp"

#include <cassert>
#include <tuple>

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

/// Fills in the reaction's `event_target`, and says whether the event is whose the trigger asks for.
bool matches(const Battle& battle, const Event& event, Reaction& reaction) {
  const Trigger& trigger = *reaction.trigger;
  if (!is_in_pool(battle, reaction.bearer, trigger.source, event.source)) return false;
  // What is aimed at a cell may have no target, and then its source stands in.
  reaction.event_target = event.target != UnitId::kNone ? event.target : event.source;
  if (!lists_targets(event.type)) return is_in_pool(battle, reaction.bearer, trigger.target, event.target);
  for (const Detail& target : battle.details_of(event)) {
    reaction.event_target = target.unit;
    if (is_in_pool(battle, reaction.bearer, trigger.target, target.unit)) return true;
  }
  return trigger.target == Pool::kAnyone;
}

void match_triggers(Battle& battle, Phase phase, EventRef ref, const Event& event, UnitId bearer,
                    const BorneBuff& borne, const auto& found) {
  for (const Trigger& trigger : borne.buff->triggers) {
    if (!trigger.hears(phase, event.type)) continue;
    battle.spend_work(work::kSmall + (lists_targets(event.type) ? work::of(event.details.size()) : 0));
    Reaction reaction{.trigger = &trigger,
                      .instance = borne.instance,
                      .bearer = bearer,
                      .event = ref,
                      .cause = ref.is_draft ? event.cause : ref.index};
    if (!matches(battle, event, reaction)) continue;
    battle.spend_work(work::kKept);
    found(reaction);
  }
}

[[gnu::noinline, gnu::flatten]] void match_buffs(Battle& battle, Phase phase, EventRef ref, const Event& event,
                                                 UnitId id, const auto& found) {
  if (!is_present(battle.units[id], id, event)) return;
  battle.spend_work(work::kSmall + work::of_scan(battle.units[id].size));
  for (const BorneBuff& borne : battle.units[id].buffs) {
    if (borne.buff->listens.contains(phase, event.type)) match_triggers(battle, phase, ref, event, id, borne, found);
  }
}

[[gnu::always_inline]] inline void ask_unit(Battle& battle, Phase phase, EventRef ref, const Event& event, UnitId id,
                                            const auto& found) {
  if (battle.units[id].listens.contains(phase, event.type)) match_buffs(battle, phase, ref, event, id, found);
}

[[gnu::noinline]] void ask_everyone(Battle& battle, Phase phase, EventRef ref, const Event& event, const auto& found) {
  battle.spend_work(work::of(battle.cache.present.size()));
  for (const UnitId id : battle.cache.present) {
    const bool may_take_part = id == event.source || id == event.target || lists_targets(event.type);
    if (may_take_part || battle.units[id].listens_to_others.contains(phase, event.type))
      ask_unit(battle, phase, ref, event, id, found);
  }
  if (event.type == EventType::kLeave && battle.units[event.source].place != Place::kField)
    ask_unit(battle, phase, ref, event, event.source, found);
}

/// Most triggers listen only to their own bearer, so most events need no look at anyone else.
[[gnu::always_inline]] inline void find_listeners(Battle& battle, Phase phase, EventRef ref, const Event& event,
                                                  const auto& found) {
  const EventType type = event.type;
  if (battle.listens_to_others.contains(phase, type)) return ask_everyone(battle, phase, ref, event, found);
  if (event.source != UnitId::kNone) ask_unit(battle, phase, ref, event, event.source, found);
  if (event.target != UnitId::kNone && event.target != event.source)
    ask_unit(battle, phase, ref, event, event.target, found);
  if (!lists_targets(type)) return;
  for (const Detail& target : battle.details_of(event)) {
    if (target.unit != event.source) ask_unit(battle, phase, ref, event, target.unit, found);
  }
}

[[gnu::noinline]] void raise_for_later(DeathCheck& check, const Reaction& reaction) {
  check.is_due = true;
  (reaction.trigger->after == Trigger::After::kDeathPass ? check.after_pass : check.after_check).push_back(reaction);
}

void raise(Battle& battle, const Reaction& reaction) {
  battle.stack.idle = false;
  if (reaction.trigger->is_late) [[unlikely]] {
    return raise_for_later(battle.stack.death_check, reaction);
  }
  (reaction.trigger->immediate ? battle.stack.immediate : battle.stack.deferred).push_back(reaction);
}

/// Into running order. `turn` ranks reactions of equal priority.
void sort_reactions(Battle& battle, std::span<Reaction> batch, const auto& turn) {
  if (batch.size() < 2) return;
  battle.spend_work(2 * work::of_sort(batch.size(), batch.size()));
  for (Reaction& reaction : batch) reaction.speed = attribute(battle, reaction.bearer, AttributeId::kSpeed);
  const auto key = [&](const Reaction& r) {
    return std::tuple{-r.trigger->priority, turn(r),  -r.speed, battle.units[r.bearer].side, r.bearer,
                      r.instance,           r.trigger};
  };
  std::ranges::sort(batch, {}, key);
}

/// The source's triggers, then the bystanders', and last the target's. One who is both is what its trigger listens as.
int role_in(const Event& event, const Reaction& reaction) {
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
  if (!limit.any()) return false;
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
  reaction.event = {.index = static_cast<std::uint32_t>(battle.stack.drafts.size() + 1), .is_draft = true};
  reaction.cause = context.cause;
  battle.stack.drafts.push_back(seen);
  raise(battle, reaction);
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
  find_listeners(battle, Phase::kBefore, kDraft, draft_of(battle), [&](const Reaction& found) {
    battle.spend_work(work::of(done));
    const bool has_run = std::ranges::any_of(std::span{interceptors}.first(done), [&](const Reaction& old) {
      return old.trigger == found.trigger && old.instance == found.instance && old.bearer == found.bearer;
    });
    if (!has_run) interceptors.push_back(found);
  });
  sort_reactions(battle, std::span{interceptors}.subspan(done),
                 [&](const Reaction& reaction) { return role_in(draft_of(battle), reaction); });
}

/// For a reaction that an action has raised, and that neither `limit` nor `every` counts.
[[gnu::noinline]] bool may_fire_unheard(Battle& battle, const Reaction& reaction, const Context& context) {
  const Unit& bearer = battle.units[reaction.bearer];
  if (!is_present(bearer, reaction.bearer, battle.event(reaction.event)) ||
      (!bearer.alive() && !reaction.trigger->while_dying))
    return false;
  return reaction.origin == Reaction::Origin::kRepeated ||
         (!battle.instances[reaction.instance].gone && holds(battle, reaction.trigger->condition, context));
}

/// Nobody hears a repeat, or a trigger that listens for triggers, so that no two of them go on for ever.
[[gnu::noinline]] void announce_firing(Battle& battle, const Reaction& reaction, Seq seq) {
  if (reaction.origin == Reaction::Origin::kRepeated || reaction.trigger->hears(Phase::kOn, EventType::kTrigger))
    return;
  battle.spend_work(work::kKept);
  battle.stack.firings.push_back({seq, reaction});
  raise_reactions(battle, seq, battle.sink[seq]);
}

void raise_at_once(Battle& battle, const Reaction& reaction) {
  battle.spend_work(work::kKept);
  if (!battle.stack.cut) battle.stack.immediate.push_back(reaction);
}

}  // namespace

void raise_reactions(Battle& battle, Seq seq, const Event& event) {
  if (battle.rules->cap_movers.contains(event.type)) battle.caps_may_have_moved = true;
  if (battle.stack.cut) return;
  find_listeners(battle, Phase::kOn, {.index = seq}, event, [&](const Reaction& reaction) { raise(battle, reaction); });
}

void raise_own_reactions(Battle& battle, InstanceId id) {
  if (battle.stack.cut) return;
  const EventRef last{.index = battle.next_seq - 1};
  for_each_bearer(battle, id, [&](UnitId bearer) {
    if (!is_present(battle.units[bearer], bearer, battle.sink.events.back())) return;
    battle.spend_work(work::of_scan(battle.instances[id].buff->size));
    match_triggers(battle, Phase::kOwnBuff, last, battle.sink.events.back(), bearer, {battle.instances[id].buff, id},
                   [&](const Reaction& reaction) { raise(battle, reaction); });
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
                           .event = {.index = static_cast<std::uint32_t>(battle.stack.drafts.size()), .is_draft = true},
                           .cause = context.cause});
  }
}

void repeat_trigger(Battle& battle, const Context& context) {
  // An action may have run this listener with no `trigger` event for it to hear.
  if (context.event.is_draft) return;
  const Seq heard = context.event.index;
  Reaction reaction = std::ranges::lower_bound(battle.stack.firings, heard, {}, &Firing::seq)->reaction;
  if (reaction.trigger->moment.phase == Phase::kBefore) return;
  reaction.origin = Reaction::Origin::kRepeated;
  reaction.cause = context.cause;
  raise_at_once(battle, reaction);
}

void release_batch(Battle& battle, PodVector<Reaction>& raised, std::size_t floor) {
  assert(floor < raised.size());
  const std::span batch = std::span{raised}.subspan(floor);
  sort_reactions(battle, batch, [](const Reaction& reaction) { return reaction.cause; });
  for (std::size_t i = batch.size(); i-- > 0;) battle.stack.waiting.push_back(batch[i]);
  raised.cut_back(floor);
}

Context reaction_context(const Battle& battle, const Reaction& reaction) {
  const Event& event = battle.event(reaction.event);
  Context context = buff_context(battle, reaction.instance, reaction.bearer);
  context[Who::kEventSource] = event.source;
  context[Who::kEventTarget] = reaction.event_target;
  context.while_dying = reaction.trigger->while_dying;
  context.event = reaction.event;
  context.cause = reaction.cause;
  context.depth = event.depth + 1;
  return context;
}

bool may_fire(Battle& battle, const Reaction& reaction, const Context& context) {
  if (reaction.origin != Reaction::Origin::kHeard) [[unlikely]] {
    return may_fire_unheard(battle, reaction, context);
  }
  const Trigger& trigger = *reaction.trigger;
  const Unit& bearer = battle.units[reaction.bearer];
  if (battle.instances[reaction.instance].gone && !trigger.hears(Phase::kOwnBuff, EventType::kBuffRemoved))
    return false;
  if (!is_present(bearer, reaction.bearer, battle.event(reaction.event)) || (!bearer.alive() && !trigger.while_dying))
    return false;
  if (is_spent(battle, reaction, context) || !holds(battle, trigger.condition, context)) return false;
  return trigger.every.value == 1 ||
         (counters_of(battle, reaction)[kHeard] += kOne).whole() % evaluate_whole(battle, trigger.every, context) == 0;
}

void fire(Battle& battle, const Reaction& reaction, Context& context) {
  if (reaction.origin != Reaction::Origin::kHeard) [[unlikely]] {
    // What it does has the tags of the action that ran it.
    if (reaction.event.is_draft) context.tags = battle.event(reaction.event).tags;
  } else if (reaction.trigger->limit.any()) {
    Fixed* const counters = counters_of(battle, reaction);
    counters[kFiredInBattle] += kOne;
    counters[kFiredInRound] += kOne;
  }
  Instance& instance = battle.instances[reaction.instance];
  const bool used_up = !instance.gone && instance.left.uses > 0 && --instance.left.uses == 0;
  Event& event = begin_event(battle, EventType::kTrigger, context);
  event.numbers[Event::kInstance] = Fixed::from_whole(static_cast<std::int64_t>(reaction.instance));
  context.cause = publish_unheard(battle);
  if (battle.cache.listens.contains(Phase::kOn, EventType::kTrigger)) announce_firing(battle, reaction, context.cause);
  if (used_up) remove_buff(battle, context, reaction.instance, word("used_up"));
}

bool intercept(Battle& battle) {
  line_up_interceptors(battle, 0);
  for (std::size_t i = 0; i < battle.scratch.interceptors.size(); ++i) {
    const Reaction reaction = battle.scratch.interceptors[i];
    const Trigger& trigger = *reaction.trigger;
    Context context = reaction_context(battle, reaction);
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
