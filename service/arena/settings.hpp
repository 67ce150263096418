#pragma once

#include "resolver/json/input.hpp"
#include "service/arena/calendar.hpp"
#include "service/arena/ratings.hpp"

namespace riposte {

/// An arena's rules, apart from those of its battles.
struct ArenaSettings {
  struct Tickets {
    std::int64_t per_day = 0;
    /// After midnight.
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
    /// In place of a length: seasons start on this day of each week (0 is Monday) or month (from 1), at this time.
    enum class Period : std::uint8_t { kWeek, kMonth };
    std::optional<Period> every;
    unsigned starts_on = 0;
    std::chrono::minutes starts_at{0};
    double keep = 0.5;
  };

  RatingRules rating;
  std::optional<Tickets> tickets;
  std::optional<Rematch> rematch;
  std::optional<Revenge> revenge;
  Seasons seasons;
  /// The time of day of the daily snapshot.
  std::optional<std::chrono::minutes> snapshot_at;
  Calendar calendar;
  bool follows_latest = false;
};

/// Reads the object's keys that are settings, and leaves it to the caller to `finish` it.
ArenaSettings read_arena_settings(InputObject& object);

/// A JSON object that reads back the same, with the defaults of each section that it has spelt out.
std::string settings_text(const ArenaSettings& settings);

/// The object's number under `key`, or `usual` when it is absent or faulty.
double read_real(InputObject& object, std::string_view key, double least, double most, double usual);

inline constexpr double kMostRating = 1e9;

}  // namespace riposte
