#pragma once

#include "service/db/cluster.hpp"
#include "service/db/postgres/pool.hpp"

namespace riposte::postgres {

/// Takes a lease in the table `nodes`, and starts the heartbeat that renews it and keeps `server.is_down` true to life.
std::unique_ptr<Cluster> start_node(Server& server, Pool& pool, std::chrono::seconds lease);

}  // namespace riposte::postgres
