#include "service/arena/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace riposte {
namespace {

constexpr double kGlickoScale = 173.7178;
constexpr double kTolerance = 1e-6;
constexpr int kMostSteps = 100;
/// Keeps the variance finite when two ratings are thousands apart.
constexpr double kLeastChance = 1e-9;
/// Far past any honest value. A run of upsets could otherwise feed it without bound.
constexpr double kMostVolatility = 1;

double squared(double x) { return x * x; }

/// Step 5 of the paper: the Illinois algorithm.
double new_volatility(double sigma, double phi, double variance, double delta, double tau) {
  const double origin = std::log(squared(sigma));
  const double spread = squared(phi) + variance;
  const auto f = [&](double x) {
    const double power = std::exp(x);
    return power * (squared(delta) - spread - power) / (2 * squared(spread + power)) - (x - origin) / squared(tau);
  };
  double a = origin;
  double b = origin - tau;
  if (squared(delta) > spread) {
    b = std::log(squared(delta) - spread);
  } else {
    while (f(b) < 0) b -= tau;
  }
  double f_a = f(a);
  double f_b = f(b);
  for (int step = 0; step < kMostSteps && std::abs(b - a) > kTolerance; ++step) {
    const double c = a + (a - b) * f_a / (f_b - f_a);
    const double f_c = f(c);
    if (f_c * f_b <= 0) {
      a = b;
      f_a = f_b;
    } else {
      f_a /= 2;
    }
    b = c;
    f_b = f_c;
  }
  return std::min(std::exp(a / 2), kMostVolatility);
}

}  // namespace

Rating glicko2(const Rating& player, std::span<const RatedGame> games, double tau) {
  double information = 0;
  double surprise = 0;
  for (const auto& [opponent, score] : games) {
    const double g = 1 / std::sqrt(1 + 3 * squared(opponent.deviation / kGlickoScale / std::numbers::pi));
    const double chance = 1 / (1 + std::exp(-g * (player.value - opponent.value) / kGlickoScale));
    const double expected = std::clamp(chance, kLeastChance, 1 - kLeastChance);
    information += squared(g) * expected * (1 - expected);
    surprise += g * (score - expected);
  }
  const double phi = player.deviation / kGlickoScale;
  const double sigma = new_volatility(player.volatility, phi, 1 / information, surprise / information, tau);
  const double new_phi = 1 / std::sqrt(1 / (squared(phi) + squared(sigma)) + information);
  return {.value = player.value + kGlickoScale * squared(new_phi) * surprise,
          .deviation = kGlickoScale * new_phi,
          .volatility = sigma};
}

RatingPair rate_attack(const RatingRules& rules, const RatingPair& before, double score) {
  const auto& [attacker, defender] = before;
  if (rules.is_ladder()) return score == 1 && attacker.value > defender.value ? RatingPair{defender, attacker} : before;

  RatingPair after = before;
  if (rules.is_glicko2()) {
    after.attacker = glicko2(attacker, std::array{RatedGame{defender, score}}, rules.tau);
    after.defender = glicko2(defender, std::array{RatedGame{attacker, 1 - score}}, rules.tau);
  } else {
    const double gain = rules.k * (score - 1 / (1 + std::pow(10.0, (defender.value - attacker.value) / 400)));
    after.attacker.value += gain;
    after.defender.value -= gain;
  }
  if (after.defender.value < defender.value) {
    after.defender.value = std::lerp(defender.value, after.defender.value, rules.defender_loss_weight);
  }
  after.attacker.value = rules.above_floor(attacker.value, after.attacker.value);
  after.defender.value = rules.above_floor(defender.value, after.defender.value);
  return after;
}

Rating soft_reset(const RatingRules& rules, const Rating& rating, double keep) {
  if (rules.is_ladder()) return rating;
  return {.value = std::lerp(rules.start.value, rating.value, keep),
          .deviation = std::lerp(rules.start.deviation, rating.deviation, keep),
          .volatility = std::lerp(rules.start.volatility, rating.volatility, keep)};
}

}  // namespace riposte
