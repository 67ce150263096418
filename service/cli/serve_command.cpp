#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>

#include "resolver/core/text.hpp"
#include "service/app/rulesets.hpp"
#include "service/app/webhooks.hpp"
#include "service/base/encoding.hpp"
#include "service/base/logging.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/http/routes.hpp"
#include "service/http/server.hpp"

namespace riposte {
namespace {

struct ServeArguments {
  std::string host = "127.0.0.1";
  std::int64_t port = 8080;
  std::string database;
  std::vector<std::string> loads;
  std::int64_t threads = 64;
  std::int64_t max_body = 8 << 20;
  std::string clock_path;
  std::int64_t simulations = SimulationLimits{}.most_at_once;
  std::int64_t simulation_seconds = SimulationLimits{}.time_limit.count();
  Settings settings;
};

/// `load` is NAME=FILE.
RulesetChoice read_load(const std::string& load) {
  const std::size_t equals = load.find('=');
  if (equals == std::string::npos) throw BadInput("riposte: --load takes NAME=FILE, not " + quote(load));
  check_ruleset_name(load.substr(0, equals));
  const JsonFile file{load.substr(equals + 1)};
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

/// Each client takes a descriptor, and the usual soft limit is 1,024.
void allow_many_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

/// Call it before any thread starts, since they inherit the mask.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void serve(const ServeArguments& arguments) {
  // All input is read first, so that a bad file leaves the database alone.
  std::vector<RulesetChoice> loads;
  loads.reserve(arguments.loads.size());
  for (const std::string& load : arguments.loads) loads.push_back(read_load(load));
  const Clock clock = clock_from(arguments.clock_path);
  for (const std::string& host : arguments.settings.webhook_hosts) check_webhook_host(host);

  allow_many_connections();
  const sigset_t stop_signals = block_stop_signals();
  const auto database = open_database(arguments.database, DatabaseUser::kService);
  App app{.db = *database, .now = clock, .settings = arguments.settings};
  // Half of the threads are always left for everything else.
  app.simulations.most_at_once = std::min(arguments.simulations, std::max<std::int64_t>(arguments.threads / 2, 1));
  app.simulations.time_limit = std::chrono::seconds{arguments.simulation_seconds};
  for (const RulesetChoice& load : loads) {
    const auto [stored, is_new] = put_ruleset(app, load.name, load.compiled);
    log_info(fmt::format("ruleset {} is {} version {}", quote(stored.name), is_new ? "now" : "still", stored.version));
  }

  Router router{app};
  for (const auto add_routes : kRouteAreas) add_routes(router);
  router.check_complete();
  start_workers(app);
  const HttpServer server{{.host = arguments.host,
                           .port = static_cast<int>(arguments.port),
                           .threads = static_cast<std::size_t>(arguments.threads),
                           .body_limit = static_cast<std::size_t>(arguments.max_body)},
                          [&router](const HttpRequest& request) { return router.respond(request); }};
  print(fmt::format("Riposte is listening on {}\n", server.url()));

  int received = 0;
  sigwait(&stop_signals, &received);
  log_info("stopping");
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
              {"--load", &given->loads, "Store this ruleset at start, unless it equals the latest version", "NAME=FILE",
               "RIPOSTE_LOAD"},
              {"--threads", &given->threads, "The most requests under way at once", "N", "RIPOSTE_THREADS", 1, 1024},
              {"--max-body", &given->max_body, "The largest request body", "BYTES", "RIPOSTE_MAX_BODY", 1, 1 << 28},
              {"--max-simulations", &given->simulations, "The most simulations at once", "N", "RIPOSTE_MAX_SIMULATIONS",
               1, 512},
              {"--simulation-seconds", &given->simulation_seconds, "The longest that one may run", "N",
               "RIPOSTE_SIMULATION_SECONDS", 1, 3'600},
              {"--job-threads", &given->settings.job_threads, "Threads that work the queue; 0 only fills it", "N",
               "RIPOSTE_JOB_THREADS", 0, 1024},
              {"--max-queued", &given->settings.max_queued_attacks, "The most attacks in the queue", "N",
               "RIPOSTE_MAX_QUEUED", 1},
              {"--game-cache", &given->settings.game_cache_mib, "Memory for battles that wait for a command", "MIB",
               "RIPOSTE_GAME_CACHE", 0, 1 << 20},
              {"--webhook-host", &given->settings.webhook_hosts, "Allow webhooks to this host", "HOST[:PORT]",
               "RIPOSTE_WEBHOOK_HOST"},
              {"--webhook-timeout", &given->settings.webhook_timeout_seconds,
               "How long a webhook's receiver has to answer", "SECONDS", "RIPOSTE_WEBHOOK_TIMEOUT", 1, 300},
              {"--clock-file", &given->clock_path, "For tests: read the time from this file whenever it is needed",
               "FILE", "RIPOSTE_CLOCK_FILE"},
          },
      .run = [given] { serve(*given); }};
}

}  // namespace riposte
