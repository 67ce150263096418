#include "service/arena/calendar.hpp"

#include <algorithm>

#include "resolver/core/text.hpp"

namespace riposte {
namespace {

constexpr cctz::civil_day kFirstDay{1970, 1, 1};

}  // namespace

std::optional<Calendar> Calendar::in_zone(const std::string& name) {
  // cctz would also open a path, or take the machine's own zone, which differs between nodes.
  const auto is_allowed = [](char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9') ||
           std::string_view{"/_+-"}.find(c) != std::string_view::npos;
  };
  const bool is_a_name =
      !name.empty() && name.size() <= 64 && name[0] >= 'A' && name[0] <= 'Z' && std::ranges::all_of(name, is_allowed);
  Calendar calendar;
  return is_a_name && cctz::load_time_zone(name, &calendar.zone_) ? std::optional{calendar} : std::nullopt;
}

Time Calendar::time_at(std::int64_t day, std::chrono::milliseconds time_of_day) const {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time_of_day);
  return cctz::convert(cctz::civil_second{kFirstDay + day} + seconds.count(), zone_) + (time_of_day - seconds);
}

std::int64_t Calendar::day_of(Time time, std::chrono::milliseconds day_start) const {
  std::int64_t day = cctz::civil_day{cctz::convert(time, zone_)} - kFirstDay + 1;
  while (time < time_at(day, day_start)) --day;
  return day;
}

std::chrono::milliseconds Calendar::time_of_day(Time time) const {
  const cctz::civil_second local = cctz::convert(time, zone_);
  return std::chrono::seconds{local - cctz::civil_second{cctz::civil_day{local}}} +
         time.time_since_epoch() % std::chrono::seconds{1};
}

}  // namespace riposte
