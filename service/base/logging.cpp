#include "service/base/logging.hpp"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "resolver/json/writer.hpp"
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
    std::string lines;
    {
      const std::lock_guard lock{holding_};
      lines.swap(held_);
    }
    std::fwrite(lines.data(), 1, lines.size(), stderr);
  }

  std::mutex holding_;
  std::string held_;
};

/// Only its own thread writes, so a reader that has stalled holds up nothing else.
class ServiceLog {
 public:
  ServiceLog() {
    logger_.set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)", spdlog::pattern_time_type::utc);
  }

  void add(std::string_view json_object, bool is_error) {
    logger_.log(is_error ? spdlog::level::err : spdlog::level::info, json_object.substr(1));
    if (!is_error) return;
    // A crash may follow.
    const std::lock_guard lock{mutex_};
    urgent_ = true;
    alarm_.notify_one();
  }

 private:
  void flush_regularly(const std::stop_token& stop) {
    for (bool last = false; !last; logger_.flush()) {
      std::unique_lock lock{mutex_};
      alarm_.wait_for(lock, stop, std::chrono::milliseconds{100}, [this] { return urgent_; });
      urgent_ = false;
      last = stop.stop_requested();
    }
  }

  spdlog::logger logger_{"riposte", std::make_shared<BatchingSink>()};
  std::mutex mutex_;
  std::condition_variable_any alarm_;
  bool urgent_ = false;
  std::jthread flusher_{[this](const std::stop_token& stop) { flush_regularly(stop); }};
};

void log_message(std::string_view message, bool is_error) {
  JsonWriter out;
  out.begin_object().member("message", is_plain_text(message) ? std::string(message) : percent_encode(message));
  log_record(out.end_object().take(), is_error);
}

}  // namespace

void log_info(std::string_view message) { log_message(message, false); }
void log_error(std::string_view message) { log_message(message, true); }

void log_record(std::string_view json_object, bool is_error) {
  static ServiceLog log;
  log.add(json_object, is_error);
}

}  // namespace riposte
