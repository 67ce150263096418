#pragma once

#include <string>
#include <variant>
#include <vector>

#include "resolver/api/game.hpp"

namespace riposte::play {

/// A battle at the prompt. It remembers each step, so that one can be taken back.
class PlayTable {
 public:
  using Step = std::variant<Command, Game::Adjustment>;

  /// Plays the request's own commands first. Throws InvalidInput.
  PlayTable(Request request, std::uint64_t seed);

  /// Throws InvalidInput, and changes nothing then.
  void take(const Step& step);
  void undo();

  Game& game() { return game_; }
  std::uint64_t seed() const { return seed_; }
  /// The first choice that is due, as the service lists it.
  Json question();

  /// The log since this was last asked.
  std::string news();

 private:
  void let_search_reply();
  void apply(const Step& step, Game::Source source);

  Request request_;
  std::uint64_t seed_;
  Game game_;
  std::vector<Step> steps_;
  std::size_t told_ = 0;
};

/// What a player types for an option: its skill or, where it has none, `replace`, `move` or `pass`.
std::string option_label(const Json& question, const Json& option);

/// Where a whole side is asked, each option has a unit of its own.
const Json& unit_of(const Json& question, const Json& option);

std::string question_text(const Json& question);
/// A line for each unit.
std::string units_text(Game& game);
/// A line for each named result.
std::string results_text(const Result& result);

}  // namespace riposte::play
