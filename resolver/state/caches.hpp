#pragma once

#include <optional>
#include <vector>

#include "resolver/rules/trigger.hpp"

namespace riposte {

/// One cached quantity of one unit.
struct CachedQuantity {
  static constexpr std::uint64_t kUntilInvalidated = ~std::uint64_t{0};

  Fixed value;
  /// It is good while `Battle::epoch` is this.
  std::uint64_t good_until = 0;
  /// What it took, which each further read counts again. None if it is good until invalidated.
  std::int64_t work = 0;
};

/// What follows from a battle's state, and is kept only to save time.
struct Caches {
  /// A run for each unit.
  std::vector<CachedQuantity> quantities;
  /// Rises with every change that a formula could see before any event tells of it.
  std::uint64_t unlogged_changes = 1;
  /// Those on the field who are alive or dying, in order of id.
  std::vector<UnitId> present;
  std::vector<UnitId> everyone;
  /// What it took to find that no objective is met, if that holds until the roster changes.
  std::optional<std::int64_t> objectives_work;

  // The rest may say yes for what has since gone, and never say no for what is there.

  /// The union over all buffs, and the rules' `cap_movers`.
  ListenerMask listens;
  /// The union over those who are present. A search that finds nobody takes its type out.
  ListenerMask listens_to_others;
  bool has_bench = false;
  bool has_respawns = false;
  /// Some buff or summon has a duration in rounds.
  bool counts_rounds = false;
};

}  // namespace riposte
