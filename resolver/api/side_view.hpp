#pragma once

#include <map>
#include <vector>

#include "resolver/log/result.hpp"

namespace riposte {

struct Ruleset;

/// What one side may know of a battle: a result of its own, which has only what is known to be safe. Its events have
/// numbers of their own, since a gap would tell that something was left out.
class SideView {
 public:
  explicit SideView(Side side) : side_(side) {}

  /// `whole` is the same battle each time, as it stands. Only its new events are read.
  void catch_up(const Result& whole, const Ruleset& rules);

  const Result& result() const& { return seen_; }
  Result result() && { return std::move(seen_); }

 private:
  class Filter;

  /// A card as the whole log has it, and as the side was last told of it.
  struct TrackedCard {
    CardView real;
    CardView told;
    bool in_sight = false;
  };

  Side side_;
  Result seen_;
  /// For each event of the whole log, the one that stands for it as a cause.
  std::vector<Seq> stand_ins_;
  std::map<std::int32_t, TrackedCard> cards_;
};

Result seen_by(Side side, const Result& whole, const Ruleset& rules);

}  // namespace riposte
