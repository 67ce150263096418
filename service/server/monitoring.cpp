#include "service/server/monitoring.hpp"

#include <algorithm>

#include "service/base/metrics.hpp"
#include "service/base/problem.hpp"
#include "service/server/health_store.hpp"

namespace riposte {

void require_ready(App& app) {
  if (!metrics().takes_writes()) {
    throw Problem(Problem::kUnavailable, "the database takes no writes: it is locked, full, stalled or out of reach");
  }
  app.db.read(store::check_readable);
}

void start_write_probe(App& app) {
  app.workers.start("write probe", std::chrono::seconds{1}, [&app] {
    if (metrics().writes_failing) app.db.write(store::write_probe);
    return false;
  });
}

}  // namespace riposte
