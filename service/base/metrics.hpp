#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace riposte {

/// How long something took, each time.
class Durations {
 public:
  /// In seconds. One more bucket follows the last.
  static constexpr std::array kBounds{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0};

  void add(std::chrono::nanoseconds taken);

  std::int64_t in_bucket(std::size_t index) const { return buckets_.at(index); }
  double total_seconds() const { return static_cast<double>(nanoseconds_) / 1e9; }

 private:
  std::array<std::atomic<std::int64_t>, kBounds.size() + 1> buckets_{};
  std::atomic<std::int64_t> nanoseconds_ = 0;
};

/// What this process has done since it started. server/exposition.cpp says what each means.
struct Metrics {
  using Count = std::atomic<std::int64_t>;

  struct OfRoute {
    std::map<int, std::int64_t> by_status;
    Durations durations;
  };

  /// `route` is a method and a path as the OpenAPI document spells it, and never a caller's text.
  void count_request(std::string_view route, int status, std::optional<std::chrono::nanoseconds> taken);

  /// A commit of refusals alone writes nothing, and so shows nothing.
  enum class Commit : std::uint8_t { kDone, kFailed, kRefused };
  void count_commit(std::int64_t its_writes, std::chrono::nanoseconds taken, Commit end);

  std::mutex routes_mutex;
  std::map<std::string, OfRoute, std::less<>> routes;

  Count connections, connections_shed, buffered_bytes, requests_running, requests_queued, requests_abandoned;
  Durations commits;
  Count writes, commit_failures;
  /// Whether the last commit found the database locked, full or out of reach.
  std::atomic<bool> writes_failing;
  static constexpr auto kNever = std::chrono::steady_clock::time_point::max();
  /// Of SQLite's commit under way.
  std::atomic<std::chrono::steady_clock::time_point> commit_started_at = kNever;

  /// False too while a commit hangs, which would otherwise show only once it had failed.
  bool takes_writes() const {
    return !writes_failing && commit_started_at.load() > std::chrono::steady_clock::now() - std::chrono::seconds{10};
  }
  Count battles, cut_chains, job_failures, webhook_deliveries, webhook_failures, log_lines_dropped;
};

Metrics& metrics();

}  // namespace riposte
