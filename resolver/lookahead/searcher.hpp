#pragma once

#include <array>

#include "resolver/lookahead/determinizer.hpp"
#include "resolver/lookahead/moves.hpp"

namespace riposte {

/// The Monte Carlo search. It tries each move on forks, which auto-play then plays on, and drops the worse half of the
/// moves until one is left. All its arithmetic is whole, and its dice follow from what the side may know.
class Searcher {
 public:
  /// An open question of a side that the search plays, or null.
  static Question* question_due(Battle& battle);

  /// Changes nothing in the battle. All the choices of a side share one limit on work.
  Move choose(Battle& battle, const Question& question);

  /// Plays a battle to its end, with the search for the sides that have it, and auto-play for any other. The limits
  /// on work start anew.
  void play_out(Battle& battle);

 private:
  class Choice;

  std::array<std::int64_t, 2> work_left_{limits::kSearchWork, limits::kSearchWork};
  /// These two are kept for their memory.
  Determinizer determinizer_;
  Battle fork_;
};

}  // namespace riposte
