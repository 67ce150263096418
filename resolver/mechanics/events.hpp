#pragma once

#include <cassert>

#include "resolver/state/battle.hpp"

namespace riposte {

/// Raises a reaction for each trigger that hears an event of the sink, and notes whether it may have moved a maximum.
void raise_reactions(Battle& battle, Seq seq, const Event& event);

[[gnu::always_inline]] inline void stamp(const Battle& battle, Event& event, EventType type, const Context& context) {
  event.type = type;
  event.round = static_cast<std::uint16_t>(battle.round);
  event.source = context.source;
  event.cause = context.cause;
  event.depth = context.depth;
  event.tags = context.tags;
  event.from_skill = context.skill != nullptr;
  event.names[Event::kSkill] = context.skill != nullptr ? context.skill->id : Symbol::kNone;
  event.names[Event::kBuff] = context.buff;
}

/// Appends an event, for the caller to fill in and then `publish`. Change the state first: publishing may end the
/// battle.
[[gnu::always_inline]] inline Event& begin_event(Battle& battle, EventType type, const Context& context) {
  ++battle.next_seq;
  Event& event = battle.sink.events.emplace_back();
  stamp(battle, event, type, context);
  return event;
}

/// The same for an event that no skill or buff made.
[[gnu::always_inline]] inline Event& begin_event(Battle& battle, EventType type, Seq cause,
                                                 UnitId source = UnitId::kNone) {
  ++battle.next_seq;
  Event& event = battle.sink.events.emplace_back();
  event.type = type;
  event.round = static_cast<std::uint16_t>(battle.round);
  event.source = source;
  event.cause = cause;
  return event;
}

/// Publishes the last event to no trigger.
[[gnu::always_inline]] inline Seq publish_unheard(Battle& battle) {
  assert(battle.sink.events.back().cause < battle.next_seq - 1);
  const Seq seq = battle.next_seq - 1;
  if (seq >= battle.bounds.last_seq) reach_the_limit();
  return seq;
}

[[gnu::always_inline]] inline Seq publish(Battle& battle) {
  const Seq seq = publish_unheard(battle);
  const Event& event = battle.sink.events.back();
  if (battle.cache.listens.contains(Phase::kOn, event.type)) raise_reactions(battle, seq, event);
  return seq;
}

/// Whether a trigger may hear an event between these units, or it may move a maximum. If not, looking for listeners
/// would find none, and take no work.
[[gnu::always_inline]] inline bool may_be_heard(const Battle& battle, Phase phase, EventType type, UnitId source,
                                                UnitId target) {
  // In most games something listens for damage.
  const bool is_popular = phase == Phase::kOn && type == EventType::kDamage;
  if (!is_popular && usually(!battle.cache.listens.contains(phase, type))) return false;
  ListenerMask heard = battle.cache.listens_to_others;
  if (usually(source != UnitId::kNone)) heard.add(battle.units[source].listens.as_source);
  if (usually(target != UnitId::kNone)) heard.add(battle.units[target].listens.as_target);
  return heard.contains(phase, type);
}

/// For an event that happens without being written.
[[gnu::always_inline]] inline void count_event(Battle& battle) {
  if (battle.next_seq++ >= battle.bounds.last_seq) reach_the_limit();
}

/// Says whether nothing would read an event between these units. If so, it has happened without being written, and
/// takes its place in the battle all the same. That is worth asking for the frequent types.
[[gnu::always_inline]] inline bool leave_out(Battle& battle, EventType type, UnitId source = UnitId::kNone,
                                             UnitId target = UnitId::kNone) {
  if (rarely(battle.sink.keeps_all) || may_be_heard(battle, Phase::kOn, type, source, target)) return false;
  count_event(battle);
  return true;
}

/// Begins an event with the context's source, has `fill` fill it in and publishes it, unless it can be left out.
[[gnu::always_inline]] inline Seq log_event(Battle& battle, EventType type, const Context& context, UnitId target,
                                            const auto& fill) {
  if (leave_out(battle, type, context.source, target)) return battle.next_seq - 1;
  Event& event = begin_event(battle, type, context);
  event.target = target;
  fill(event);
  return publish(battle);
}
[[gnu::always_inline]] inline Seq log_event(Battle& battle, EventType type, const Context& context, UnitId target) {
  return log_event(battle, type, context, target, [](Event& /*event*/) {});
}

/// Calls `add` with the statistics, if the sink keeps any. Do that just before the event that they count.
[[gnu::always_inline]] inline void add_up(Battle& battle, const auto& add) {
  if (usually(battle.sink.statistics != nullptr)) add(*battle.sink.statistics);
}

void move_details_to_end(Battle& battle, Event& event);

/// Adds to an event's details, which are first moved to the end if others have followed them.
[[gnu::always_inline]] inline void add_detail(Battle& battle, Event& event, const Detail& detail) {
  const auto end = static_cast<std::uint32_t>(battle.sink.details.size());
  if (event.details.end != end) {
    if (usually(event.details.empty())) {
      event.details = {end, end};
    } else {
      move_details_to_end(battle, event);
    }
  }
  battle.sink.details.push_back(detail);
  ++event.details.end;
}

/// Starts the event that `before` triggers may change. There is one at a time.
[[gnu::always_inline]] inline Event& begin_draft(Battle& battle, EventType type, const Context& context) {
  Event& draft = battle.stack.draft = {};
  stamp(battle, draft, type, context);
  draft.target = context.target();
  return draft;
}
inline Event& draft_of(Battle& battle) { return battle.stack.draft; }

inline constexpr EventRef kDraft = EventRef::draft(0);

void warn(Battle& battle, Symbol reason, Symbol pointer);

inline bool has_tag(Battle& battle, const Tags& tags, Symbol tag) {
  battle.spend_work(work::of_scan(tags.size()));
  return contains(tags, tag);
}
inline bool has_tag(Battle& battle, const Event& event, Symbol tag) {
  const Definition* owner = battle.rules->skill_named[event.skill()];
  if (owner == nullptr) owner = battle.rules->buff_named[event.buff()];
  if (owner != nullptr && has_tag(battle, owner->tags, tag)) return true;
  for (std::uint32_t link = event.tags; link != 0; link = battle.tag_links[link].previous) {
    battle.spend_work(1);
    if (has_tag(battle, *battle.tag_links[link].tags, tag)) return true;
  }
  return false;
}

}  // namespace riposte
