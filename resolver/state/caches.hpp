#pragma once

#include <vector>

#include "resolver/rules/trigger.hpp"

namespace riposte {

/// One cached quantity of one unit.
struct CachedQuantity {
  static constexpr std::uint64_t kUntilInvalidated = ~std::uint64_t{0};

  Fixed value;
  /// It is good while `Caches::epoch` is this.
  std::uint64_t good_until = 0;
  /// What it took, which each further read counts again. None if it is good until invalidated.
  std::int64_t work = 0;
};

/// What follows from a battle's state, and is kept only to save time.
struct Caches {
  /// A run for each unit.
  std::vector<CachedQuantity> quantities;
  /// Rises with every change that a formula could see.
  std::uint64_t epoch = 1;
  /// Those on the field who are alive or dying, in order of id.
  std::vector<UnitId> present;
  std::vector<UnitId> everyone;

  // The rest may say yes for what has since gone, and never say no for what is there.

  /// The union over all buffs, and the rules' `cap_movers`.
  ListenerMask listens;
  bool has_bench = false;
  bool has_respawns = false;
  /// Some buff or summon has a duration in turns, or in rounds.
  bool counts_turns = false;
  bool counts_rounds = false;
};

}  // namespace riposte
