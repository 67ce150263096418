#pragma once

#include <span>

#include "resolver/core/work_watcher.hpp"
#include "resolver/state/battle_state.hpp"
#include "resolver/state/caches.hpp"
#include "resolver/state/scratch.hpp"
#include "resolver/state/sink.hpp"
#include "resolver/state/specialisations.hpp"

namespace riposte {

/// Thrown through the engine when a battle has used up its work or its events. The queue catches it.
struct WorkLimitReached {};
[[noreturn, gnu::cold, gnu::noinline]] inline void reach_the_limit() { throw WorkLimitReached{}; }

/// Thrown by an action that must wait for a player. All that is under way is on the stack, and goes on from there.
struct AnswerNeeded {};

/// A battle's state, with what the engine needs to run it. A copy has the whole log; a fork is far cheaper.
struct Battle : BattleState {
  Caches cache;
  Scratch scratch;
  EventSink sink;
  /// Null unless it is one of many runs from the same start.
  Specialisations* specialisations = nullptr;
  /// See `DryRun`.
  bool dry_run = false;
  /// The reason of the last warning that a dry run left out.
  Symbol unlogged_warning = Symbol::kNone;

  /// `work_left` when the thread's watcher last heard of it.
  std::int64_t watched_work_left = 0;

  /// Takes on the state of another, to play on from there as that one would. Its sink then gets only the events to
  /// come. Once its memory is warm, this allocates nothing.
  void fork_from(const Battle& original) {
    BattleState::operator=(original);
    cache = original.cache;
    scratch.came_by.clear();
    scratch.frontier.clear();
    // The reactions that are still to run read the events that raised them.
    if (queue.next == Queue::Step::kBattleStart || !stack.idle) {
      sink.first = original.sink.first;
      sink.events = original.sink.events;
      sink.details = original.sink.details;
      sink.views = original.sink.views;
    } else {
      sink.restart_at(next_seq);
    }
  }

  const Event& event(EventRef ref) const {
    if (usually(!ref.is_draft())) return sink.events[ref.place()];
    return ref.place() == 0 ? stack.draft : stack.drafts[ref.place() - 1];
  }
  std::span<const Detail> details_of(const Event& of) const {
    return {sink.details.data() + of.details.begin, of.details.size()};
  }

  /// Call it before the work, and never between beginning an event and publishing it.
  void spend_work(std::int64_t amount) {
    work_left -= amount;
    if (work_left < 0) reach_the_limit();
  }

  /// For the loops that can go on for long: it tells a `WorkWatcher` once in each stretch of work.
  void show_progress() {
    constexpr int kStretchBits = 19;
    if (rarely(((work_left ^ watched_work_left) >> kStretchBits) != 0)) notify_watcher();
  }

  [[gnu::cold, gnu::noinline]] void notify_watcher() {
    watched_work_left = work_left;
    WorkWatcher::notify();
  }

  /// Rises with every change that a formula could see.
  std::uint64_t epoch() const { return cache.unlogged_changes + next_seq; }
};

}  // namespace riposte
