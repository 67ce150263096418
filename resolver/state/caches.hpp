#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "resolver/rules/trigger.hpp"

namespace riposte {

/// A quantity that follows the battle, as it was last worked out.
struct LiveQuantity {
  Fixed value;
  /// It is good while `Battle::epoch` is this.
  std::uint64_t epoch = 0;
  /// What it took, which each further read counts again.
  std::int64_t work = 0;
};

/// What follows from a battle's state, and is kept only to save time.
struct Caches {
  /// Out of any number's range.
  static constexpr Fixed kUnknown{std::numeric_limits<std::int64_t>::min()};

  std::size_t place_of(UnitId unit, Quantity which) const { return index_of(unit) * quantity_count + index_of(which); }

  /// Of one unit.
  std::size_t quantity_count = 0;
  /// Those that only a modifier or a change of form can change. Any other is unknown here.
  std::vector<Fixed> quantities;
  /// By the same places, as far as any has been needed.
  std::vector<LiveQuantity> live_quantities;
  /// Rises with every change that a formula could see before any event tells of it.
  std::uint64_t unlogged_changes = 1;
  /// Those on the field who are alive or dying, in order of id.
  PodVector<UnitId> present;
  PodVector<UnitId> everyone;
  /// By `battle.order`, as it was last sorted. It is known until the roster or someone's speed may have changed.
  PodVector<UnitId> order;
  bool knows_order = false;
  /// What it took to find that no objective is met, if that holds until the roster changes.
  std::optional<std::int64_t> objectives_work;

  // The rest may say yes for what has since gone, and never say no for what is there.

  /// The union over all buffs, and the rules' `cap_movers`.
  ListenerMask listens;
  /// The same over those who are present. A search that finds nobody takes its type out.
  ListenerMask listens_to_others;
  bool has_bench = false;
  bool has_respawns = false;
  /// Some buff or summon has a duration in rounds.
  bool counts_rounds = false;
};

}  // namespace riposte
