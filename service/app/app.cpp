#include "service/app/app.hpp"

#include "service/app/once.hpp"

namespace riposte {

void start_workers(App& app) {
  app.workers.start("key expiry", std::chrono::minutes{1}, [&app] { return forget_expired_keys(app); });
}

}  // namespace riposte
