#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace riposte {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;

/// Tells the time of day, on any thread. It is a parameter so that tests need not sleep.
using Clock = std::function<Time()>;

Time system_time();

/// RFC 3339 in UTC, with milliseconds.
std::string time_text(Time time);

/// Reads RFC 3339, with any offset.
std::optional<Time> parse_time(std::string_view text);

}  // namespace riposte
