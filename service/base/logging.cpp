#include "service/base/logging.hpp"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "resolver/core/json_writer.hpp"
#include "service/base/encoding.hpp"
#include "service/base/metrics.hpp"

namespace riposte {
namespace {

/// Holds lines until it is flushed. spdlog's own sinks make a system call for each, and its queue wakes a thread.
class BatchingSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 private:
  static constexpr std::size_t kMostHeld = 4 << 20;

  void sink_it_(const spdlog::details::log_msg& message) override {
    const std::lock_guard lock{holding_};
    if (held_.size() > kMostHeld) {
      ++metrics().log_lines_dropped;
      return;
    }
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    held_.append(line.data(), line.size());
  }

  void flush_() override {
    const std::lock_guard in_order{writing_};
    std::string lines;
    {
      const std::lock_guard lock{holding_};
      lines.swap(held_);
    }
    std::fwrite(lines.data(), 1, lines.size(), stderr);
  }

  std::mutex writing_;
  std::mutex holding_;
  std::string held_;
};

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made{"riposte", std::make_shared<BatchingSink>()};
    made.set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)", spdlog::pattern_time_type::utc);
    return made;
  }();
  return instance;
}

void flush_regularly(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any alarm;
  std::unique_lock lock{mutex};
  for (bool last = false; !last; logger().flush()) {
    last = alarm.wait_for(lock, stop, std::chrono::milliseconds{100}, [&] { return stop.stop_requested(); });
  }
}

void log_message(spdlog::level::level_enum level, std::string_view message) {
  JsonWriter out;
  out.begin_object().member("message", is_plain_text(message) ? std::string(message) : percent_encode(message));
  logger().log(level, std::string_view{out.end_object().take()}.substr(1));
  logger().flush();
}

}  // namespace

void log_info(std::string_view message) { log_message(spdlog::level::info, message); }
void log_error(std::string_view message) { log_message(spdlog::level::err, message); }

void log_record(std::string_view json_object, bool is_error) {
  logger().log(is_error ? spdlog::level::err : spdlog::level::info, json_object.substr(1));
  // Made after the logger, so that it ends before it.
  static const std::jthread flusher{flush_regularly};
  if (is_error) logger().flush();
}

}  // namespace riposte
