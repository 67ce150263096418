#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "resolver/read/ruleset_reader.hpp"

namespace riposte {

/// The compiled rulesets used most recently, by hash. Safe to use from any thread.
class RulesetCache {
 public:
  using Entry = std::shared_ptr<const CompiledRuleset>;

  /// Null when it is not here.
  Entry find(std::string_view hash);
  void add(const Entry& ruleset);

 private:
  static constexpr std::size_t kMostEntries = 64;
  /// Of canonical text, which the compiled form grows with.
  static constexpr std::size_t kMostBytes = std::size_t{16} << 20U;

  std::mutex mutex_;
  std::list<Entry> newest_first_;
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_hash_;
  std::size_t bytes_ = 0;
};

}  // namespace riposte
