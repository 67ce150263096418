#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace riposte {

/// Tells those who wait that something has changed. It is only a hint to look at the database again.
class Topics {
  using Listeners = std::multimap<std::string, std::function<void()>, std::less<>>;

 public:
  /// Listens until it is destroyed. `hear` runs on the publisher's thread, under a lock, so it must be quick.
  class Subscription {
   public:
    Subscription(Topics& topics, std::string topic, std::function<void()> hear) : topics_(topics) {
      const std::lock_guard lock{topics_.mutex_};
      entry_ = topics_.listeners_.emplace(std::move(topic), std::move(hear));
    }
    Subscription(const Subscription&) = delete;
    Subscription& operator=(const Subscription&) = delete;
    ~Subscription() {
      const std::lock_guard lock{topics_.mutex_};
      topics_.listeners_.erase(entry_);
    }

   private:
    Topics& topics_;
    Listeners::iterator entry_;
  };

  /// Call it after the write has returned.
  void publish(std::string_view topic) {
    publish_here(topic);
    if (relay_) relay_(topic);
  }

  /// On this node alone.
  void publish_here(std::string_view topic) {
    const std::lock_guard lock{mutex_};
    for (auto [each, end] = listeners_.equal_range(topic); each != end; ++each) each->second();
  }

  void publish_all_here() {
    const std::lock_guard lock{mutex_};
    for (const auto& [topic, hear] : listeners_) hear();
  }

  /// Has `relay` called with each topic that is published. Call it before any other thread publishes.
  void relay_to(std::function<void(std::string_view)> relay) { relay_ = std::move(relay); }

 private:
  std::mutex mutex_;
  Listeners listeners_;
  std::function<void(std::string_view)> relay_;
};

}  // namespace riposte
