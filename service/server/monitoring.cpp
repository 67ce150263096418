#include "service/server/monitoring.hpp"

#include <algorithm>

#include "resolver/log/result.hpp"
#include "service/base/metrics.hpp"
#include "service/base/problem.hpp"
#include "service/server/health_store.hpp"

namespace riposte {

void require_ready(App& app) {
  if (metrics().writes_failing) {
    throw Problem(Problem::kUnavailable, "the database takes no writes: it is locked, full or out of reach");
  }
  app.db.read(store::check_readable);
}

void start_write_probe(App& app) {
  app.workers.start("write probe", std::chrono::seconds{1}, [&app] {
    if (metrics().writes_failing) app.db.write(store::write_probe);
    return false;
  });
}

void count_battle(const Result& result) {
  ++metrics().battles;
  metrics().cut_chains += std::ranges::count(result.log.events, EventType::kChainCut, &Event::type);
}

}  // namespace riposte
