#include "service/base/metrics.hpp"

#include <algorithm>

namespace riposte {

void Durations::add(std::chrono::nanoseconds taken) {
  ++buckets_.at(std::ranges::lower_bound(kBounds, std::chrono::duration<double>{taken}.count()) - kBounds.begin());
  nanoseconds_ += taken.count();
}

void Metrics::count_request(std::string_view route, int status, std::optional<std::chrono::nanoseconds> taken) {
  const std::lock_guard lock{routes_mutex};
  auto found = routes.find(route);
  if (found == routes.end()) found = routes.try_emplace(std::string(route)).first;
  ++found->second.by_status[status];
  if (taken) found->second.durations.add(*taken);
}

void Metrics::count_commit(std::int64_t its_writes, std::chrono::nanoseconds taken, Commit end) {
  commits.add(taken);
  writes += its_writes;
  if (end == Commit::kFailed) ++commit_failures;
  if (end != Commit::kRefused) writes_failing = end == Commit::kFailed;
}

Metrics& metrics() {
  static Metrics instance;
  return instance;
}

}  // namespace riposte
