#pragma once

#include <utility>
#include <vector>

#include "resolver/core/pod_vector.hpp"
#include "resolver/log/event.hpp"
#include "resolver/rules/behaviour.hpp"

namespace riposte {

/// One unit's standing in the current round.
struct Pace {
  /// Speed times time, both in millionths, so that nothing is lost to rounding.
  Int128 gauge = 0;
  const Skill* declared = nullptr;
  /// The node of its behaviour that made its choice for the round, which may be to move or to wait.
  const BehaviourNode* declared_by = nullptr;
  /// How far shifts would have taken it past an end of the gauge, in millionths of a turn. It only breaks ties.
  std::int32_t overshoot = 0;
  std::int32_t turns = 0;
  std::int32_t extra_turns = 0;
  /// The round that its declaration and its counts of turns belong to.
  std::int16_t round = 0;
  bool has_cut_in = false;
  /// Where `declared` stood among the unit's skills, and most likely still does.
  std::uint8_t declared_place = 0;

  /// For a unit that comes on the field in the middle of a round.
  void catch_up(std::int32_t now) {
    if (round != now) start_round(now);
  }
  void start_round(std::int32_t now) {
    round = static_cast<std::int16_t>(now);
    declared = nullptr;
    declared_by = nullptr;
    turns = extra_turns = 0;
  }
  void empty_gauge() {
    gauge = 0;
    overshoot = 0;
  }
};

/// How far one unit's turn has come.
struct Turn {
  UnitId actor = UnitId::kNone;
  bool is_extra_turn = false;
  bool has_moved = false;
  /// The skill that it has just used leaves the turn open.
  bool goes_on = false;
  /// In a side's phase: it has no more acts; or it has died or left, and so its turn has no end either.
  bool is_done = false;
  bool is_lost = false;
  /// How many skills have left it open.
  std::int16_t open_acts = 0;
  Seq turn_start = 0;

  [[gnu::always_inline]] bool has_acted() const { return rarely(has_moved) || rarely(open_acts > 0); }
};

/// Where the battle stands among its queued steps. It is itself the turn under way.
struct Queue : Turn {
  enum class Step : std::uint8_t {
    kBattleStart,
    kNewRound,
    kRoundStart,
    kNextTurn,
    kAct,
    kTurnEnd,
    kTurnCountdown,
    kFlight,
    kRoundCountdown,
    kRoundLimit
  };

  Step next = Step::kBattleStart;
  /// Without a gauge: the round's order, and how many of it have been reached.
  PodVector<UnitId> order;
  std::uint32_t reached = 0;
  /// With a gauge: how much of the round has passed, from 0 to 1.
  Fixed time;
  /// Those who are owed an extra turn, first come first.
  std::vector<UnitId> extra;
  IdVector<UnitId, Pace> paces;

  /// When a whole side acts: its turns, which are all open at once, and how many of the round's two phases have begun.
  std::vector<Turn> phase;
  std::int32_t phases_begun = 0;
  /// When the sides alternate.
  Side side_due = Side::kParty;
  Seq round_start = 0;

  Turn& turn() { return *this; }
};

}  // namespace riposte
