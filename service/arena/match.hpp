#pragma once

#include "service/arena/attack_store.hpp"
#include "service/battles/battles.hpp"

namespace riposte {

/// What a queued attack fixed.
struct Matchup {
  Attack attack;
  /// Each is a side or a list of them, as JSON.
  std::string party;
  std::string defense;
  std::string ruleset_hash;
};

/// Of those that are still queued, by their `seq`. It takes a few queries, however many there are.
std::map<std::int64_t, Matchup> read_matchups(Connection& db, const std::vector<std::int64_t>& seqs);

/// An attack with its outcome, and its battles ready to store.
struct Fought {
  Attack attack;
  std::vector<NewBattle> battles;
};

/// Fights team against team, in turn, until one side can't be caught. A side that runs out of teams starts again.
Fought fight_match(App& app, const Matchup& matchup);

}  // namespace riposte
