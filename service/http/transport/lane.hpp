#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <mutex>
#include <vector>

namespace riposte {

/// Lets so many requests run at once, and keeps a short queue of the rest. Safe to use from any thread.
class Lane {
 public:
  using Steady = std::chrono::steady_clock;

  struct Ticket {
    std::uint64_t client = 0;
    std::size_t body_size = 0;
    /// One that has had its write done is never refused.
    bool refusable = true;
    Steady::time_point since;
  };

  enum class Verdict : std::uint8_t { kRun, kQueued, kFull };

  Lane(std::int64_t places, std::int64_t longest_queue) : free_places_(places), free_in_queue_(longest_queue) {}

  Verdict enter(const Ticket& ticket, bool may_queue);
  /// Gives up a place. Gives the clients that now have one.
  std::vector<std::uint64_t> leave(const Ticket& ticket);
  /// Takes those that have queued since before `time` out of the queue.
  std::vector<std::uint64_t> take_older(Steady::time_point time);

 private:
  bool take_place(const Ticket& ticket);
  std::deque<Ticket>::iterator unqueue(const std::deque<Ticket>::iterator& ticket);

  std::mutex mutex_;
  std::int64_t free_places_;
  std::int64_t free_in_queue_;
  std::size_t running_weight_ = 0;
  /// None of them fits now.
  std::deque<Ticket> queue_;
};

}  // namespace riposte
