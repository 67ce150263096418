#pragma once

#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace riposte {

struct CompiledRuleset;

/// The compiled rulesets in use, by hash. Safe to use from any thread.
class RulesetCache {
 public:
  using Entry = std::shared_ptr<const CompiledRuleset>;

  /// `most_bytes` is of canonical text, which the compiled form grows with.
  explicit RulesetCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Calls `compile` unless the rules are here, or another thread is compiling them. It gives null for faulty rules.
  Entry find(const std::string& hash, const std::function<Entry()>& compile);

  void add(const Entry& ruleset);

 private:
  using Steady = std::chrono::steady_clock;

  struct Kept {
    Entry ruleset;
    Steady::time_point used_at;
  };

  void make_room(std::size_t bytes);

  std::size_t most_bytes_;
  std::mutex mutex_;
  std::map<std::string, Kept> kept_;
  std::map<std::string, std::shared_future<void>> compiling_;
  std::size_t bytes_ = 0;
};

}  // namespace riposte
