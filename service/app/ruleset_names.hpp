#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace riposte {

/// What references such as `live` and `live@3` have been found to mean. It is right only in a process that alone stores
/// rulesets. Safe to use from any thread.
class RulesetNames {
 public:
  struct Meaning {
    std::string name;
    std::int64_t version = 0;
    std::string hash;
  };

  /// Hold one across each write that may add a version. Nothing is remembered meanwhile.
  class Change {
   public:
    explicit Change(RulesetNames& names);
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;
    ~Change();

   private:
    RulesetNames& names_;
  };

  /// Calls `look_up` unless it knows.
  Meaning find(std::string_view reference, const std::function<Meaning()>& look_up);

 private:
  static constexpr std::size_t kMostKnown = 1'000;
  static constexpr std::size_t kLongestReference = 1'000;

  std::mutex mutex_;
  std::map<std::string, Meaning, std::less<>> known_;
  std::int64_t changes_begun_ = 0;
  std::int64_t changes_ended_ = 0;
};

}  // namespace riposte
