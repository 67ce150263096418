#pragma once

#include <cctz/time_zone.h>

#include <optional>

#include "service/base/clock.hpp"

namespace riposte {

/// Local days and times in one time zone. Days count from 1970-01-01.
class Calendar {
 public:
  /// In UTC.
  Calendar() = default;

  /// Takes a name of the tz database, such as `Europe/Berlin`. Gives nothing if this machine has no such zone.
  static std::optional<Calendar> in_zone(const std::string& name);

  std::string zone_name() const { return zone_.name(); }
  bool is_utc() const { return zone_ == cctz::utc_time_zone(); }

  /// A time that the clocks skip is the moment when they jump, and one that they repeat is the first.
  Time time_at(std::int64_t day, std::chrono::milliseconds time_of_day) const;

  /// The day that `time` belongs to, if each day starts at this time of day.
  std::int64_t day_of(Time time, std::chrono::milliseconds day_start = {}) const;

  std::chrono::milliseconds time_of_day(Time time) const;

 private:
  cctz::time_zone zone_ = cctz::utc_time_zone();
};

}  // namespace riposte
