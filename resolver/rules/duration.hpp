#pragma once

#include "resolver/rules/fields.hpp"

namespace riposte {

struct Duration {
  static constexpr std::string_view kName = "time_left";
  static constexpr std::string_view kDoc = "What is left of a duration.";

  /// 0 where there is none.
  std::int32_t turns = 0;
  std::int32_t rounds = 0;
  std::int32_t uses = 0;

  bool operator==(const Duration&) const = default;

  void describe(auto& field) {
    field.optional("turns", whole(turns, 1, limits::kLongestDuration), "Turns of the bearer.");
    field.optional("rounds", whole(rounds, 1, limits::kLongestDuration), "Rounds.");
    field.optional("uses", whole(uses, 1, limits::kLongestDuration), "Firings of its triggers.");
  }
};
inline constexpr std::array kDurationParts{&Duration::turns, &Duration::rounds, &Duration::uses};

/// What a formula for a part of a duration comes to.
constexpr std::int32_t length_of(Fixed value) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(round(value).whole(), 1, limits::kLongestDuration));
}

struct DurationRule {
  static constexpr std::string_view kName = "duration";
  static constexpr std::string_view kDoc =
      "How long a buff lasts. The first part to run out ends it. Each rounds to at least 1.";

  CountFormula turns;
  CountFormula rounds;
  CountFormula uses;

  void describe(auto& field) {
    field.optional("turns", turns, "Turns of the bearer. One counts if the buff was there when the act began.");
    field.optional("rounds", rounds, "It ends after this many `round_end`s.");
    field.optional("uses", uses, "It ends when its triggers have fired this many times.");
  }
};

}  // namespace riposte
