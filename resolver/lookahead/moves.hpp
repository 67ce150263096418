#pragma once

#include <span>
#include <vector>

#include "resolver/scheduler/asking.hpp"

namespace riposte {

/// A legal answer to a question, by one of the units that it is for.
struct Move {
  UnitId unit = UnitId::kNone;
  Answer answer;
};

/// The question as it is once the move has answered it.
inline Question answered_by(Question question, const Move& move) {
  question.unit = move.unit;
  question.answer = move.answer;
  question.answered = true;
  return question;
}

/// The different moves that these options allow. If there are more than `most`, each option gets an equal share of a
/// sample. Neither they nor their order depend on the order of any pile. It spends the battle's work.
std::vector<Move> list_moves(Battle& battle, const Question& question, std::span<const Option> options,
                             std::size_t most, Dice& dice);

}  // namespace riposte
