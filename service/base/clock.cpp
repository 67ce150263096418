#include "service/base/clock.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "service/base/encoding.hpp"

namespace riposte {
namespace {

namespace chrono = std::chrono;

/// Whether `text` is `shape` with a digit for each 0.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(
      text, shape, [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : to_lower(c) == wanted; });
}

int number_at(std::string_view text, std::size_t start, std::size_t size) {
  return static_cast<int>(*parse_integer(text.substr(start, size)));
}

std::optional<chrono::minutes> parse_offset(std::string_view text) {
  if (has_shape(text, "z")) return chrono::minutes{0};
  if (!has_shape(text, "+00:00") && !has_shape(text, "-00:00")) return std::nullopt;
  const int hours = number_at(text, 1, 2);
  const int minutes = number_at(text, 4, 2);
  if (hours > 23 || minutes > 59) return std::nullopt;
  return chrono::minutes{(text[0] == '-' ? -1 : 1) * (hours * 60 + minutes)};
}

}  // namespace

Time system_time() { return chrono::floor<chrono::milliseconds>(chrono::system_clock::now()); }

std::string time_text(Time time) {
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date{midnight};
  const chrono::hh_mm_ss day{time - midnight};
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), day.hours().count(),
                     day.minutes().count(), day.seconds().count(), day.subseconds().count());
}

std::optional<Time> parse_time(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00t00:00:00";
  if (!has_shape(text.substr(0, kShape.size()), kShape)) return std::nullopt;
  const auto date = chrono::year{number_at(text, 0, 4)} / number_at(text, 5, 2) / number_at(text, 8, 2);
  const chrono::hours hours{number_at(text, 11, 2)};
  const chrono::minutes minutes{number_at(text, 14, 2)};
  const chrono::seconds seconds{number_at(text, 17, 2)};
  if (!date.ok() || hours.count() > 23 || minutes.count() > 59 || seconds.count() > 60) return std::nullopt;
  Time time = chrono::sys_days{date} + hours + minutes + seconds;

  text.remove_prefix(kShape.size());
  if (text.starts_with('.')) {
    const std::size_t end = text.find_first_not_of("0123456789", 1);
    if (end == 1 || end == std::string_view::npos) return std::nullopt;
    time += chrono::milliseconds{number_at(std::string(text.substr(1, end - 1)) + "00", 0, 3)};
    text.remove_prefix(end);
  }
  const auto offset = parse_offset(text);
  return offset ? std::optional{time - *offset} : std::nullopt;
}

}  // namespace riposte
