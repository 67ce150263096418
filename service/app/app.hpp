#pragma once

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
  RulesetCache rulesets;
  RulesetNames ruleset_names;
  LiveGames games;
  SimulationLimits simulations;
  Topics topics;
  Uptime uptime;
  /// Last, so that they stop before anything that they use goes.
  Workers workers;
};

/// Starts the background work of `riposte serve`.
void start_workers(App& app);

}  // namespace riposte
