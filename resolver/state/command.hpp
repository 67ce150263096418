#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/core/grid_cell.hpp"
#include "resolver/core/ids.hpp"
#include "resolver/json/json.hpp"

namespace riposte {

/// Who chooses for a side: auto-play, commands to the service, the game's client, or the search. To the engine, all but
/// the first give commands.
enum class Control : std::uint8_t { kAuto, kCommands, kClient, kSearch };

/// One thing that a player does.
///
///     {"turn": 3, "unit": "knight", "skill": "bash", "targets": ["wolf"]}
///     {"turn": 3, "unit": "knight", "card": 7, "inputs": {"boost": 2}}
///     {"turn": 3, "unit": "knight", "auto": true}      it chooses by itself, this once
///     {"turn": 3, "side": "party", "end_turn": true}
///     {"side": "party", "auto": true}                  for the rest of the battle
///     {"side": "party", "surrender": true}
///     {"side": "party", "timeout": true}               the service's own; with no side, both lose and it is a draw
///     {"side": "party", "invalid_claim": true}         the same, for a client whose claim did not hold
struct Command {
  enum class Kind : std::uint8_t { kChoice, kAutoChoice, kEndTurn, kHandOver, kSurrender, kTimeout, kInvalidClaim };

  Kind kind = Kind::kChoice;
  /// Optional for a side's commands. A forfeit at turn 0 comes before the battle's first step.
  std::optional<std::int64_t> turn;
  std::string unit;
  /// Empty for a replacement, and to let a cut-in pass.
  std::string skill;
  CardId card = CardId::kNone;
  std::vector<std::string> targets;
  /// Null, or an object. Only the option that it answers can say what its values mean.
  Json inputs;
  /// Where to aim the skill or, with none, where to walk.
  GridCell cell;
  std::optional<Side> side;

  bool is_of_a_unit() const { return kind == Kind::kChoice || kind == Kind::kAutoChoice; }
  bool is_an_answer() const { return is_of_a_unit() || kind == Kind::kEndTurn; }
  bool is_forfeit() const { return kind == Kind::kTimeout || kind == Kind::kInvalidClaim; }
};

}  // namespace riposte
