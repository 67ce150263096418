#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace riposte {

/// Lets so many requests run at once, only a few of them long, and keeps a short queue of the rest. Callers take turns
/// in it. Safe to use from any thread.
class Lane {
 public:
  using Steady = std::chrono::steady_clock;

  /// Places past the limit, for callers that have nothing running while others hold all the rest.
  static constexpr std::int64_t kGuestPlaces = 4;

  struct Ticket {
    std::uint64_t client = 0;
    /// The name of its API key.
    std::string caller;
    std::size_t body_size = 0;
    /// One that has had its write done is never refused.
    bool refusable = true;
    bool is_long = false;
    Steady::time_point since;
  };

  /// `kRunFirst` is for a caller that has nothing else running.
  enum class Verdict : std::uint8_t { kRunFirst, kRun, kQueued, kFull };

  Lane(std::int64_t places, std::int64_t long_places, std::int64_t longest_queue)
      : free_places_(places), free_long_places_(long_places), free_in_queue_(longest_queue) {}

  Verdict enter(const Ticket& ticket, bool may_queue);

  /// Makes a running one long, if there is a place for that. Tells whether it is long now.
  bool lengthen(Ticket& ticket);

  /// Gives up a place. Gives the clients that now have one.
  std::vector<std::uint64_t> leave(const Ticket& ticket);

  /// Takes those that have queued since before `time` out of the queue.
  std::vector<std::uint64_t> take_older(Steady::time_point time);

 private:
  bool fits(const Ticket& ticket) const;
  void take_place(const Ticket& ticket);
  void note_unqueued(const Ticket& ticket);
  /// Gives a place to the first that fits of the next caller in turn.
  std::optional<std::uint64_t> admit_next(bool is_long);

  std::mutex mutex_;
  std::int64_t free_places_;
  std::int64_t free_long_places_;
  std::int64_t free_in_queue_;
  std::size_t running_weight_ = 0;
  /// How many each caller has running, if any.
  std::map<std::string, std::int64_t> running_;
  /// By caller, each in the order of arrival. None of them fits now.
  std::map<std::string, std::deque<Ticket>> queues_;
  /// For short work and for long, the caller that last left the queue.
  std::array<std::string, 2> last_served_;
};

}  // namespace riposte
