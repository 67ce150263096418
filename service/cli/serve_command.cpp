#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/process.hpp"
#include "service/db/cluster.hpp"
#include "service/http/gateway.hpp"
#include "service/http/routes.hpp"
#include "service/http/transport/connections.hpp"
#include "service/played/downtime.hpp"
#include "service/rulesets/rulesets.hpp"
#include "service/webhooks/webhooks.hpp"

namespace riposte {
namespace {

struct ServeArguments {
  std::string host = "127.0.0.1";
  std::int64_t port = 8080;
  std::string database;
  std::vector<std::string> loads;
  AccessPolicy access;
  HttpLimits limits;
  std::int64_t stop_seconds = 10;
  std::string clock_path;
  std::int64_t simulations = SimulationLimits{}.most_at_once;
  std::int64_t simulation_seconds = SimulationLimits{}.time_limit.count();
  std::int64_t study_seconds = SimulationLimits{}.study_time_limit.count();
  Settings settings;
  ClusterSettings cluster;
};

/// `load` is NAME=FILE.
RulesetChoice read_load(const std::string& load) {
  const std::size_t equals = load.find('=');
  if (equals == std::string::npos) throw BadInput("riposte: --load takes NAME=FILE, not " + quote(load));
  check_ruleset_name(load.substr(0, equals));
  const JsonFile file = JsonFile::ruleset(load.substr(equals + 1));
  RulesetChoice choice{.compiled = read_ruleset_file(file), .name = load.substr(0, equals)};
  report_warnings(file, *choice.compiled);
  return choice;
}

Clock clock_from(const std::string& path) {
  if (path.empty()) return system_time;
  const auto read_time = [path] {
    if (const auto time = parse_time(trimmed(read_file(path)))) return *time;
    throw BadInput("riposte: " + quote(path) + " must hold a time such as 2030-01-31T12:00:00Z");
  };
  read_time();
  return read_time;
}

/// An environment variable can only give several values with commas between them.
std::vector<std::string> listed(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    for (const std::string_view item : split(value, ',')) {
      if (!trimmed(item).empty()) items.emplace_back(trimmed(item));
    }
  }
  return items;
}

AccessPolicy read_access(AccessPolicy access) {
  access.origins = listed(access.origins);
  for (std::string& origin : access.origins) {
    const auto normal = normal_origin(origin);
    if (!normal) {
      throw BadInput("riposte: --allow-origin takes one site's origin, such as https://tools.example.com:8443, not " +
                     quote(origin));
    }
    origin = *normal;
  }
  access.hosts = listed(access.hosts);
  for (const std::string& host : access.hosts) {
    if (host.find_first_of(":/* ") == std::string::npos) continue;
    throw BadInput("riposte: --allow-host takes one host's name, with no scheme and no port, not " + quote(host));
  }
  return access;
}

void check_exposure(const ServeArguments& arguments) {
  if (!arguments.access.insecure_no_keys) {
    throw BadInput("riposte: other machines can reach " + quote(arguments.host) +
                   ", and the database has no API key. Make one with `riposte keys create NAME --scope admin`, or pass "
                   "--insecure-no-keys to let anyone who reaches the port do anything");
  }
  log_error("there is no API key, so anyone who reaches the port can do anything");
}

/// So that the first answers show the moved deadlines, and that the last second counts as served.
void try_noting_uptime(App& app) {
  try {
    note_uptime(app);
  } catch (const StoreUnavailable& error) {
    log_error(std::string{"the time was not written down: "} + error.what());
  }
}

void serve(const ServeArguments& arguments) {
  // All input is read first, so that a bad file leaves the database alone.
  std::vector<RulesetChoice> loads;
  loads.reserve(arguments.loads.size());
  for (const std::string& load : arguments.loads) loads.push_back(read_load(load));
  const Clock clock = clock_from(arguments.clock_path);
  Settings settings = arguments.settings;
  settings.webhook_hosts = listed(settings.webhook_hosts);
  for (const std::string& host : settings.webhook_hosts) check_webhook_host(host);
  if (const std::string& path = settings.webhook_ca_file;
      !path.empty() && read_file(path).find("-----BEGIN CERTIFICATE") == std::string::npos) {
    throw BadInput("riposte: --webhook-ca takes a file of certificates in PEM, and " + quote(path) + " has none");
  }
  AccessPolicy access = read_access(arguments.access);

  HttpLimits limits = arguments.limits;
  limits.connections = std::min(limits.connections, most_connections());
  prepare_for_threads();
  const auto database = open_database(arguments.database, DatabaseUser::kService);
  const Listener listener{arguments.host, static_cast<int>(arguments.port)};
  access.exposed = !listener.is_loopback();
  KeyRing keys{*database};
  if (access.exposed && keys.empty()) check_exposure(arguments);

  App app{.db = *database, .now = clock, .settings = settings};
  app.cluster = database->join(arguments.cluster);
  if (app.cluster != nullptr && arguments.clock_path.empty()) app.now = [&app] { return app.cluster->now(); };
  // Half of the threads are always left for everything else.
  app.simulations.most_at_once = std::min(arguments.simulations, std::max<std::int64_t>(limits.threads / 2, 1));
  app.simulations.time_limit = std::chrono::seconds{arguments.simulation_seconds};
  app.simulations.study_time_limit = std::chrono::seconds{arguments.study_seconds};
  for (const RulesetChoice& load : loads) {
    const auto [stored, is_new] = load_ruleset(app, load.name, load.compiled);
    log_info(fmt::format("ruleset {} is {} version {}", quote(stored.name), is_new ? "now" : "still", stored.version));
  }

  Router router{app};
  for (const auto add_routes : kRouteAreas) add_routes(router);
  router.check_complete();
  try_noting_uptime(app);
  start_workers(app);
  app.workers.start("reading the API keys", KeyRing::kReloadPause, [&keys] {
    keys.reload();
    return false;
  });
  const Guard guard{keys, access, clock};
  Gateway gateway{router, guard};
  Connections connections{listener, gateway, limits};
  print(fmt::format("Riposte is listening on {}\n", listener.url()));

  wait_for_stop(std::chrono::seconds{arguments.stop_seconds});
  log_info("stopping");
  // The last second is for the workers and the database.
  if (const std::size_t left = connections.drain(std::chrono::seconds{arguments.stop_seconds - 1}); left > 0) {
    log_error(fmt::format("connections not done in time: {}", left));
  }
  if (metrics().takes_writes()) try_noting_uptime(app);
}

}  // namespace

Subcommand serve_command() {
  const auto given = std::make_shared<ServeArguments>();
  return {
      .name = "serve",
      .summary = "Run the HTTP service",
      .options =
          {
              {"--host", &given->host, "The address to listen on", "HOST", "RIPOSTE_HOST"},
              {"--port", &given->port, "The port; 0 takes any free one", "PORT", "RIPOSTE_PORT", 0, 65'535},
              database_option(given->database),
              {"--load", &given->loads, "Store this ruleset at start, if the file has changed since it was last loaded",
               "NAME=FILE", "RIPOSTE_LOAD"},
              {"--insecure-no-keys", &given->access.insecure_no_keys, "Serve beyond loopback even with no API key", "",
               "RIPOSTE_INSECURE_NO_KEYS"},
              {"--allow-origin", &given->access.origins, "Let this site's pages call the service", "ORIGIN",
               "RIPOSTE_ALLOW_ORIGIN"},
              {"--allow-host", &given->access.hosts, "With no API key, also answer under this name", "NAME",
               "RIPOSTE_ALLOW_HOST"},
              {"--rate", &given->access.rate, "Requests a second for each key with no rate of its own; 0 is no limit",
               "N", "RIPOSTE_RATE", 0, 1'000'000},
              {"--threads", &given->limits.threads, "The most requests under way at once", "N", "RIPOSTE_THREADS", 1,
               1024},
              {"--long-requests", &given->limits.long_requests, "The most of them that may be long work", "N",
               "RIPOSTE_LONG_REQUESTS", 1, 1024},
              {"--max-waiting", &given->limits.queue, "The most that may wait for a place", "N", "RIPOSTE_MAX_WAITING",
               0, 1 << 20},
              {"--waiting-seconds", &given->limits.queue_seconds, "The longest that one may wait", "N",
               "RIPOSTE_WAITING_SECONDS", 1, 3'600},
              {"--max-body", &given->limits.body_bytes, "The largest request body", "BYTES", "RIPOSTE_MAX_BODY", 1,
               1 << 28},
              {"--max-values", &given->limits.json_values, "The most JSON values in a body", "N", "RIPOSTE_MAX_VALUES",
               1, 1 << 28},
              {"--max-connections", &given->limits.connections, "Past this, the oldest idle ones are closed", "N",
               "RIPOSTE_MAX_CONNECTIONS", 1, 1 << 20},
              {"--max-buffered", &given->limits.buffer_mib, "Memory for requests and answers on their way", "MIB",
               "RIPOSTE_MAX_BUFFERED", 1, 1 << 20},
              {"--transfer-seconds", &given->limits.transfer_seconds,
               "For a request to arrive, or an answer's reader to lag", "N", "RIPOSTE_TRANSFER_SECONDS", 1, 3'600},
              {"--idle-seconds", &given->limits.idle_seconds, "How long an idle connection is kept", "N",
               "RIPOSTE_IDLE_SECONDS", 1, 86'400},
              {"--stop-seconds", &given->stop_seconds, "The longest from SIGTERM to the exit", "N",
               "RIPOSTE_STOP_SECONDS", 2, 3'600},
              {"--max-simulations", &given->simulations, "The most simulations at once", "N", "RIPOSTE_MAX_SIMULATIONS",
               1, 512},
              {"--simulation-seconds", &given->simulation_seconds, "The longest that one may run", "N",
               "RIPOSTE_SIMULATION_SECONDS", 1, 3'600},
              {"--study-seconds", &given->study_seconds, "The longest that a study may run", "N",
               "RIPOSTE_STUDY_SECONDS", 1, 86'400},
              {"--job-threads", &given->settings.job_threads, "Threads that work the queue; 0 only fills it", "N",
               "RIPOSTE_JOB_THREADS", 0, 1024},
              {"--max-queued", &given->settings.max_queued_attacks, "The most attacks in the queue", "N",
               "RIPOSTE_MAX_QUEUED", 1},
              {"--game-cache", &given->settings.game_cache_mib, "Memory for battles that wait for a command", "MIB",
               "RIPOSTE_GAME_CACHE", 0, 1 << 20},
              {"--ruleset-cache", &given->settings.ruleset_cache_mib, "How much of rules' text is kept compiled", "MIB",
               "RIPOSTE_RULESET_CACHE", 1, 1 << 20},
              {"--webhook-host", &given->settings.webhook_hosts, "Allow webhooks to this host", "HOST[:PORT]",
               "RIPOSTE_WEBHOOK_HOST"},
              {"--webhook-timeout", &given->settings.webhook_timeout_seconds,
               "How long a webhook's receiver has to answer", "SECONDS", "RIPOSTE_WEBHOOK_TIMEOUT", 1, 300},
              {"--webhook-ca", &given->settings.webhook_ca_file, "Also trust these certificates for webhooks", "FILE",
               "RIPOSTE_WEBHOOK_CA"},
              {"--lease", &given->cluster.lease_seconds, "PostgreSQL: how long a silent node keeps its work", "SECONDS",
               "RIPOSTE_LEASE", 2, 3'600},
              {"--db-connections", &given->cluster.most_connections,
               "PostgreSQL: the most connections for reads and writes", "N", "RIPOSTE_DB_CONNECTIONS", 1, 1024},
              {"--clock-file", &given->clock_path, "For tests: read the time from this file whenever it is needed",
               "FILE", "RIPOSTE_CLOCK_FILE"},
          },
      .run = [given] { serve(*given); }};
}

}  // namespace riposte
