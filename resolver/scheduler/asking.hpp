#pragma once

#include <vector>

#include "resolver/mechanics/inputs.hpp"
#include "resolver/state/battle.hpp"

// Where a battle stops for a player, and what the player may choose. It takes work, and changes nothing else.
namespace riposte {

/// Whose choice the targets of a skill are.
enum class Picker : std::uint8_t { kPlayer, kDice, kNobody };

struct Option {
  UnitId unit = UnitId::kNone;
  /// Null for a replacement or an `ask`, for walking or ending the turn, and for letting a cut-in pass.
  const Skill* skill = nullptr;
  CardId card = CardId::kNone;
  /// As its formulas would see it.
  Context context;
  /// None if it is usable.
  Symbol hindrance = Symbol::kNone;
  std::vector<UnitId> targets;
  /// Where the skill can be aimed, or the unit can walk.
  std::vector<GridCell> cells;
  /// How many of them a command may name.
  std::size_t count = 0;
  Picker picker = Picker::kPlayer;
  /// When the player does not pick: those that it will be cast on, if that is known.
  std::vector<UnitId> certain_targets;
  std::int32_t cooldown = 0;
  std::int32_t charges = KnownSkill::kUnlimited;
  std::vector<Offer> inputs;
};

/// Opens the questions that the next queued step needs answered, if any.
void pose_questions(Battle& battle);

/// With `any_targets` they are all that a recorded command of the first revision may have chosen.
std::vector<Option> options_of(Battle& battle, const Question& question, bool any_targets = false);

/// The same for an open question, whose work was counted when it was asked.
std::vector<Option> options_again(Battle& battle, const Question& question, bool any_targets = false);

}  // namespace riposte
