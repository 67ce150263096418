#pragma once

#include "resolver/core/limits.hpp"
#include "resolver/log/event.hpp"

namespace riposte {

/// How far a battle may go before it is a draw by `work_limit`.
struct Bounds {
  /// One place is kept for `battle_end`.
  static constexpr Seq kLastSeq = limits::kEvents - 2;

  std::int64_t work = limits::kWork;
  std::int64_t spoils_work = limits::kSpoilsWork;
  /// It stops once this event is logged, and then counts as being in `last_round` if that is the next.
  Seq last_seq = kLastSeq;
  std::int32_t last_round = 0;
};

}  // namespace riposte
