#pragma once

#include <span>

#include "resolver/state/battle_state.hpp"
#include "resolver/state/caches.hpp"
#include "resolver/state/scratch.hpp"
#include "resolver/state/sink.hpp"

namespace riposte {

/// Thrown through the engine when a battle has used up its work or its events. The queue catches it.
struct WorkLimitReached {};

/// Thrown by an action that must wait for a player. All that is under way is on the stack, and goes on from there.
struct AnswerNeeded {};

/// A battle's state, with what the engine needs to run it. A copy has the whole log; a fork is far cheaper.
struct Battle : BattleState {
  Caches cache;
  Scratch scratch;
  EventSink sink;
  /// See `DryRun`.
  bool dry_run = false;
  /// The reason of the last warning that a dry run left out.
  Symbol unlogged_warning = Symbol::kNone;

  /// Takes on the state of another, to play on from there as that one would. Its sink then gets only the events to
  /// come. Once its memory is warm, this allocates nothing.
  void fork_from(const Battle& original) {
    BattleState::operator=(original);
    cache = original.cache;
    scratch.came_by.clear();
    scratch.frontier.clear();
    // The reactions that are still to run read the events that raised them.
    if (queue.next == Queue::Step::kBattleStart || !stack.idle) {
      sink = original.sink;
    } else {
      sink.restart_at(next_seq);
      sink.unwanted = original.sink.unwanted;
    }
  }

  const Event& event(EventRef ref) const {
    if (!ref.is_draft) return sink[ref.index];
    return ref.index == 0 ? stack.draft : stack.drafts[ref.index - 1];
  }
  std::span<const Detail> details_of(const Event& of) const {
    return {sink.details.data() + of.details.begin, of.details.size()};
  }

  /// Call it before the work, and never between beginning an event and publishing it.
  void spend_work(std::int64_t amount) {
    work_left -= amount;
    if (work_left < 0) [[unlikely]] {
      throw WorkLimitReached{};
    }
  }
};

}  // namespace riposte
