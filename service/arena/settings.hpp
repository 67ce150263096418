#pragma once

#include "resolver/json/input.hpp"
#include "service/arena/ratings.hpp"

namespace riposte {

/// An arena's rules, apart from those of its battles.
struct ArenaSettings {
  struct Tickets {
    std::int64_t per_day = 0;
    /// After midnight, UTC.
    std::chrono::minutes reset_at{0};
  };
  struct Rematch {
    std::int64_t limit = 0;
    std::chrono::hours window{24};
  };
  struct Revenge {
    std::chrono::hours window{48};
    bool free = true;
  };
  struct Seasons {
    std::optional<Time> ends_at;
    std::optional<std::chrono::days> length;
    double keep = 0.5;
  };

  RatingRules rating;
  std::optional<Tickets> tickets;
  std::optional<Rematch> rematch;
  std::optional<Revenge> revenge;
  Seasons seasons;
};

/// Reads the object's keys that are settings, and leaves it to the caller to `finish` it.
ArenaSettings read_arena_settings(InputObject& object);

/// A JSON object that reads back the same, with every default spelt out.
std::string settings_text(const ArenaSettings& settings);

/// The object's number under `key`, or `usual` when it is absent or faulty.
double read_real(InputObject& object, std::string_view key, double least, double most, double usual);

inline constexpr double kMostRating = 1e9;

}  // namespace riposte
