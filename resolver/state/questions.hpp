#pragma once

#include <vector>

#include "resolver/rules/skill.hpp"
#include "resolver/state/input_value.hpp"

namespace riposte {

/// What a player has chosen.
struct Answer {
  /// The unit chooses as it would by itself.
  bool automatic = true;
  /// Null for a replacement, a move, a wait or an `ask`, and to let a cut-in pass.
  const Skill* skill = nullptr;
  CardId card = CardId::kNone;
  /// Empty for the skill's own choice.
  std::vector<UnitId> targets;
  GridCell cell;
  /// Empty, or one for each input.
  std::vector<InputValue> inputs;
  bool ends_phase = false;
};

/// A choice that is due from a side that takes commands.
struct Question {
  enum class Kind : std::uint8_t { kAct, kDeclare, kCutIn, kReplace, kInput };

  /// Counts the battle's questions, from 1.
  std::int64_t turn = 0;
  /// For a question of a whole side: the unit that auto-play would take, and then the one that has answered.
  UnitId unit = UnitId::kNone;
  Kind kind = Kind::kAct;
  bool is_of_side = false;
  bool answered = false;
  Answer answer;
};

struct Questions {
  /// By side.
  std::array<bool, 2> commanded{};
  /// Those of the next queued step, which waits until all are answered.
  std::vector<Question> open;
  /// This round's declarations, for their targets.
  std::vector<Question> declared;
  std::int64_t asked = 0;

  bool any_commanded() const { return commanded[0] || commanded[1]; }
  bool waiting() const {
    return std::ranges::any_of(open, [](const Question& question) { return !question.answered; });
  }
};

/// Null when the unit is to choose by itself.
inline const Answer* answer_of(const std::vector<Question>& questions, UnitId unit) {
  if (usually(questions.empty())) return nullptr;
  for (const Question& question : questions) {
    if (question.unit == unit) return question.answer.automatic ? nullptr : &question.answer;
  }
  return nullptr;
}

}  // namespace riposte
