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

Metrics& metrics() {
  static Metrics instance;
  return instance;
}

}  // namespace riposte
