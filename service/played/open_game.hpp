#pragma once

#include "resolver/api/game.hpp"
#include "service/battles/battles.hpp"
#include "service/played/played_store.hpp"

namespace riposte {

/// Another node, an erasure or an outage has changed the battle since it was read.
struct Overtaken : std::exception {};

/// A battle, held so that no other call on this node reads or changes it. The database is the truth: the cached game
/// first takes the stored commands that it lacks, and never outlives a change that was not stored.
class OpenGame {
 public:
  /// Throws a Problem with status 404, or 409 if the battle is open and a later engine began it.
  OpenGame(App& app, std::string_view id);
  ~OpenGame();

  /// False if the battle has finished. Then only `row` may be used.
  bool is_open() const { return !row_.is_finished(); }
  const BattleRow& row() const { return row_; }
  const OpenBattle& state() const { return state_; }
  /// For reading. That of an `issued` battle has not taken its first step.
  Game& game() { return *lease_.game(); }

  /// Plays a command and the search's replies, and stores them, with the battle's end if it comes to that. A refusal
  /// changes nothing.
  std::optional<Refusal> play(const Command& command, const Once& once);
  /// Ends the battle against whoever it waits for, if its deadline has passed.
  void expire_if_overdue();
  struct Ending {
    const Result& result;
    std::span<const Command> commands;
    /// These three are for a client's claim. A seed for the rewards joins the battle's input.
    std::string claim_hash;
    std::string verdict;
    std::optional<std::uint64_t> reward_seed;
  };

  /// Stores the battle's end. The receipt is its id.
  void finish(const Ending& ending, const Once& once);

 private:
  /// Plays those that other nodes have stored.
  void catch_up(const Json& commands);
  void store_new_commands(bool asks_anew, const Once& once);

  App& app_;
  LiveGames::Lease lease_;
  BattleRow row_;
  OpenBattle state_;
};

/// Calls `change` on the battle, and again on its newer state whenever it is overtaken, so that calls on several nodes
/// take turns as those on one do.
auto with_open_game(App& app, std::string_view id, const auto& change) {
  for (;;) {
    try {
      OpenGame open{app, id};
      return change(open);
    } catch (const Overtaken&) {
      continue;
    }
  }
}

LiveGames::Lease lease_game(App& app, std::string_view id);

/// Published with each command that a battle takes, and when it ends.
std::string battle_topic(std::string_view id);

/// Names a moment of an open battle, so that a retry can be answered as of then.
std::string open_receipt(std::string_view id, const OpenBattle& state);

/// Each as its row has it.
std::vector<std::string> command_texts(std::span<const Command> commands);

}  // namespace riposte
