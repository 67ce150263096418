#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "resolver/analysis/studies/study.hpp"
#include "resolver/core/dice.hpp"

namespace riposte::study {

inline constexpr std::size_t kLargestPool = 256;

/// The places in a pool of what is picked, in rising order.
using Team = std::vector<std::uint16_t>;

/// What teams are picked from: the party's units, or the cards in one of a unit's piles.
class Pool {
 public:
  /// Reads the battle, and `size`, `against`, `cards` and `pile` of the options.
  static std::optional<Pool> read(const Subject& subject, InputObject& options);

  std::size_t size() const { return members_.size(); }
  std::size_t team_size() const { return team_size_; }
  /// Otherwise teams meet the request's enemy.
  bool meets_itself() const { return meets_itself_; }
  const std::string& id(std::size_t place) const { return members_[place].id; }
  /// Copies of a card lie together, and each but the first is one of these.
  bool is_copy(std::size_t place) const { return place > 0 && members_[place].id == members_[place - 1].id; }

  /// Every place, with the first `count` drawn at random.
  Team shuffled(Dice dice, std::size_t count) const;
  /// The first `team_size()` of `places`, as a team.
  Team team_of(Team places) const;
  /// The same, but with the first copies of each card, so that equal teams compare equal.
  Team canonical(Team places) const;
  /// Every team that differs from the others, or nothing if there are more than `most`.
  std::vector<Team> all_teams(std::size_t most) const;

  /// `team` may differ by run. A team that meets the others has the rivals that `rivals_seed` picks, one for each run.
  Candidate candidate(std::function<Team(std::int64_t run)> team, bool differs_by_run, std::uint64_t rivals_seed) const;

 private:
  struct Member {
    std::string id;
    /// What it adds to the list: a card, or a unit and its pets.
    std::vector<Json> entries;
  };

  void take_units();
  /// Reports it if the unit has no such cards.
  bool take_cards(const Setup& setup, const Input& unit, const std::optional<Input>& pile);
  void gather_teams(Team& team, std::size_t from, std::size_t most, std::vector<Team>& teams) const;
  Json side_of(const Team& team) const;
  Request battle_of(const Team& party, const Team* enemy) const;

  RulesetChoice rules_;
  /// The request without its ruleset, and with an empty list where the members go.
  Json battle_;
  /// Within the party.
  std::string list_pointer_;
  std::vector<Member> members_;
  std::size_t team_size_ = 0;
  bool meets_itself_ = false;
};

}  // namespace riposte::study
