#include "service/battles/long_logs.hpp"

#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/log/text_log.hpp"
#include "service/base/pace.hpp"

namespace riposte {
namespace {

constexpr std::size_t kLongLogEntries = 8'192;
constexpr std::size_t kLongLogBytes = 8'192;

TextStream stream_of(std::string stored, std::function<std::string(const LogPart&)> text_of, std::string_view ending) {
  const std::size_t held_bytes = stored.size();
  return {[parts = decode_in_parts(std::move(stored)), text_of = std::move(text_of),
           ending]() mutable -> std::optional<std::string> {
            if (!parts) return std::nullopt;
            if (const std::optional<LogPart> part = parts()) return text_of(*part);
            parts = nullptr;
            return std::string{ending};
          },
          held_bytes};
}

}  // namespace

bool is_long_log(std::string_view stored) { return stored.size() > kLongLogBytes; }

bool is_long_log(const Log& log, std::size_t first) {
  const std::size_t wanted = log.events.size() - std::min(first, log.events.size());
  return wanted + (first == 0 ? log.details.size() + log.views.size() : 0) > kLongLogEntries;
}

Result decode_whole(std::string_view stored) {
  if (stored.size() > 8 * kLongLogBytes) TaskPace::expect_long();
  return decode_result(stored);
}

TextStream end_with_events(JsonWriter& out, const Result& result, std::size_t first, std::string_view stored) {
  if (is_long_log(result.log, first))
    return end_with_events(out, stored.empty() ? encode_result(result) : std::string{stored}, first);
  write_events(out.key("events"), result.log, first);
  out.end_object();
  return {};
}

TextStream end_with_events(JsonWriter& out, std::string stored, std::size_t first) {
  out.key("events").begin_array();
  const auto events_of = [first](const LogPart& part) {
    std::string text;
    append_events(text, part, first);
    return text;
  };
  return stream_of(std::move(stored), events_of, "]}");
}

TextStream stream_log_text(std::string stored) {
  return stream_of(
      std::move(stored), [](const LogPart& part) { return log_text(part); }, "");
}

}  // namespace riposte
