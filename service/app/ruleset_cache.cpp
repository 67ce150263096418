#include "service/app/ruleset_cache.hpp"

#include "resolver/read/ruleset_reader.hpp"
#include "service/base/entropy.hpp"

namespace riposte {
namespace {

/// The compiling thread may itself be waiting for a connection that a waiting one holds.
constexpr std::chrono::seconds kLongestWaitForCompiler{5};
constexpr std::chrono::minutes kLongestUnused{10};

/// Even small rules take some room.
std::size_t weight_in_cache(const CompiledRuleset& ruleset) {
  return std::max<std::size_t>(ruleset.text.size(), 65'536);
}

}  // namespace

RulesetCache::Entry RulesetCache::find(const std::string& hash, const std::function<Entry()>& compile) {
  std::unique_lock lock{mutex_};
  if (const auto under_way = compiling_.find(hash); under_way != compiling_.end()) {
    const std::shared_future<void> done = under_way->second;
    lock.unlock();
    done.wait_for(kLongestWaitForCompiler);
    lock.lock();
  }
  if (const auto found = kept_.find(hash); found != kept_.end()) {
    found->second.used_at = Steady::now();
    return found->second.ruleset;
  }
  // The others wake when the promise goes, however this ends.
  std::promise<void> promise;
  compiling_.insert_or_assign(hash, promise.get_future());
  lock.unlock();
  const auto finish = [&](RulesetCache* /*cache*/) {
    lock.lock();
    compiling_.erase(hash);
  };
  const std::unique_ptr<RulesetCache, decltype(finish)> compiling{this, finish};
  Entry ruleset = compile();
  if (ruleset) add(ruleset);
  return ruleset;
}

void RulesetCache::add(const Entry& ruleset) {
  const std::lock_guard lock{mutex_};
  if (kept_.contains(ruleset->hash)) return;
  make_room(weight_in_cache(*ruleset));
  kept_.emplace(ruleset->hash, Kept{ruleset, Steady::now()});
  bytes_ += weight_in_cache(*ruleset);
}

void RulesetCache::make_room(std::size_t bytes) {
  const auto evict = [&](auto entry) {
    bytes_ -= weight_in_cache(*entry->second.ruleset);
    return kept_.erase(entry);
  };
  const Steady::time_point long_ago = Steady::now() - kLongestUnused;
  for (auto entry = kept_.begin(); entry != kept_.end();)
    entry = entry->second.used_at < long_ago ? evict(entry) : std::next(entry);
  // The older of two at random. Always taking the oldest would miss every time when a few too many are used in turn.
  while (!kept_.empty() && bytes_ + bytes > most_bytes_) {
    const auto any = [&] { return std::next(kept_.begin(), random_nonce() % std::ssize(kept_)); };
    const auto [one, other] = std::pair{any(), any()};
    evict(one->second.used_at < other->second.used_at ? one : other);
  }
}

}  // namespace riposte
