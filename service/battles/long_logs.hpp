#pragma once

#include <string>
#include <string_view>

#include "resolver/json/writer.hpp"
#include "resolver/log/result.hpp"
#include "service/base/text_stream.hpp"

namespace riposte {

// A long log is sent a part at a time from its stored form, which is about a hundredth of its JSON.

/// Whether a result from `encode_result` has a long log.
bool is_long_log(std::string_view stored);

/// Whether the events from `first` are too many to send at once.
bool is_long_log(const Log& log, std::size_t first = 0);

/// The same as `decode_result`, but for a long log the task needs a place among the long ones.
Result decode_whole(std::string_view stored);

/// Writes `events`, from `first`, as the last member of the open object, and closes that. For a long log it stops
/// early, and gives the rest. `stored` is from `encode_result`, if that is at hand.
TextStream end_with_events(JsonWriter& out, const Result& result, std::size_t first, std::string_view stored = {});
TextStream end_with_events(JsonWriter& out, std::string stored, std::size_t first);

/// The log for people.
TextStream stream_log_text(std::string stored);

}  // namespace riposte
