#pragma once

#include <span>

#include "service/arena/standing_store.hpp"

namespace riposte {

struct RatingRules {
  enum class System : std::uint8_t { kElo, kGlicko2, kLadder };

  System system = System::kElo;
  /// A newcomer's. On a ladder it is the rung below the last instead.
  Rating start{.value = 1500};
  double k = 32;
  double tau = 0.5;
  /// The share of a fall in rating that a defender takes.
  double defender_loss_weight = 1;
  std::optional<double> floor;
  /// Of equal ratings. Otherwise the player who joined first does.
  bool first_to_reach_leads = false;

  bool is_ladder() const { return system == System::kLadder; }
  bool is_glicko2() const { return system == System::kGlicko2; }
  /// What a rating comes to in place of `after`. One that is below the floor already falls no further.
  double above_floor(double before, double after) const {
    return floor ? std::max(after, std::min(before, *floor)) : after;
  }

  /// A board's sort key, where less is better.
  double key_of(double rating) const { return is_ladder() ? rating : -rating; }
};

struct RatedGame {
  Rating opponent;
  /// 1 for a win, 0.5 for a draw and 0 for a loss.
  double score = 0;
};

/// A player's rating after one rating period, by the steps of Glickman's "Example of the Glicko-2 system".
Rating glicko2(const Rating& player, std::span<const RatedGame> games, double tau);

struct RatingPair {
  Rating attacker;
  Rating defender;
};

/// `score` is the attacker's.
RatingPair rate_attack(const RatingRules& rules, const RatingPair& before, double score);

/// A rating in the next season, which keeps this share of its distance from the start. A ladder stays as it is.
Rating soft_reset(const RatingRules& rules, const Rating& rating, double keep);

}  // namespace riposte
