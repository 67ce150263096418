#include "service/app/ruleset_cache.hpp"

namespace riposte {

RulesetCache::Entry RulesetCache::find(std::string_view hash) {
  const std::lock_guard lock{mutex_};
  const auto found = by_hash_.find(hash);
  if (found == by_hash_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return *found->second;
}

void RulesetCache::add(const Entry& ruleset) {
  const std::lock_guard lock{mutex_};
  if (by_hash_.contains(ruleset->hash)) return;
  newest_first_.push_front(ruleset);
  by_hash_.emplace(ruleset->hash, newest_first_.begin());
  bytes_ += ruleset->text.size();
  while (by_hash_.size() > kMostEntries || (bytes_ > kMostBytes && by_hash_.size() > 1)) {
    bytes_ -= newest_first_.back()->text.size();
    by_hash_.erase(newest_first_.back()->hash);
    newest_first_.pop_back();
  }
}

}  // namespace riposte
