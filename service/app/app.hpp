#pragma once

#include "service/app/feed_numbering.hpp"
#include "service/app/live_games.hpp"
#include "service/app/ruleset_cache.hpp"
#include "service/app/ruleset_names.hpp"
#include "service/app/settings.hpp"
#include "service/app/simulation_limits.hpp"
#include "service/app/topics.hpp"
#include "service/app/uptime.hpp"
#include "service/app/workers.hpp"
#include "service/base/clock.hpp"
#include "service/db/database.hpp"

namespace riposte {

/// What every use case works with. The use cases are the functions of each feature's folder that take it.
struct App {
  Database& db;
  Clock now = system_time;
  Settings settings;
  /// Null on SQLite.
  Cluster* cluster = nullptr;
  RulesetCache rulesets{static_cast<std::size_t>(settings.ruleset_cache_mib) << 20U};
  RulesetNames ruleset_names;
  LiveGames games;
  SimulationLimits simulations;
  Topics topics;
  Uptime uptime;
  FeedNumbering feeds{db};
  /// False once no idempotency key of format 1 is left.
  std::atomic<bool> may_have_named_keys = true;
  /// Last, so that they stop before anything that they use goes.
  Workers workers;
};

/// Starts the background work of `riposte serve`.
void start_workers(App& app);

}  // namespace riposte
