#pragma once

#include <cstdint>
#include <string>
#include <thread>
#include <vector>

namespace riposte {

/// What the operator chooses at start-up.
struct Settings {
  /// One more than the cores, since each spends some of its time waiting for the disk.
  std::int64_t job_threads = std::int64_t{std::thread::hardware_concurrency()} + 1;
  std::int64_t max_queued_attacks = 10'000;
  /// For the games of unfinished battles.
  std::int64_t game_cache_mib = 256;
  /// Of the text of the rulesets that are kept compiled.
  std::int64_t ruleset_cache_mib = 32;
  /// `HOST` or `HOST:PORT`.
  std::vector<std::string> webhook_hosts;
  std::int64_t webhook_timeout_seconds = 15;
  /// Certificates to trust beside the system's; empty for none.
  std::string webhook_ca_file;
};

}  // namespace riposte
