#include "service/http/transport/lane.hpp"

#include <algorithm>

#include "service/base/metrics.hpp"

namespace riposte {
namespace {

/// Parsed, a body can take a hundred times its size, up to the limit on values. So one of the heaviest runs at a time,
/// with room beside it for every thread to have an ordinary one.
constexpr std::size_t kHeaviest = 1'000'000;
constexpr std::size_t kMostWeight = kHeaviest + 300'000;

std::size_t weight_of(const Lane::Ticket& ticket) { return std::min(ticket.body_size, kHeaviest); }

}  // namespace

bool Lane::take_place(const Ticket& ticket) {
  if (free_places_ == 0 || running_weight_ + weight_of(ticket) > kMostWeight) return false;
  --free_places_;
  running_weight_ += weight_of(ticket);
  ++metrics().requests_running;
  return true;
}

std::deque<Lane::Ticket>::iterator Lane::unqueue(const std::deque<Ticket>::iterator& ticket) {
  if (ticket->refusable) ++free_in_queue_;
  --metrics().requests_queued;
  return queue_.erase(ticket);
}

Lane::Verdict Lane::enter(const Ticket& ticket, bool may_queue) {
  const std::lock_guard lock{mutex_};
  if (take_place(ticket)) return Verdict::kRun;
  if (ticket.refusable) {
    if (!may_queue || free_in_queue_ == 0) return Verdict::kFull;
    --free_in_queue_;
  }
  queue_.push_back(ticket);
  ++metrics().requests_queued;
  return Verdict::kQueued;
}

std::vector<std::uint64_t> Lane::leave(const Ticket& ticket) {
  const std::lock_guard lock{mutex_};
  ++free_places_;
  running_weight_ -= weight_of(ticket);
  --metrics().requests_running;
  std::vector<std::uint64_t> admitted;
  for (auto next = queue_.begin(); next != queue_.end() && free_places_ > 0;) {
    const bool fits = take_place(*next);
    if (fits) admitted.push_back(next->client);
    next = fits ? unqueue(next) : next + 1;
  }
  return admitted;
}

std::vector<std::uint64_t> Lane::take_older(Steady::time_point time) {
  const std::lock_guard lock{mutex_};
  std::vector<std::uint64_t> late;
  for (auto next = queue_.begin(); next != queue_.end() && next->since < time;) {
    if (next->refusable) late.push_back(next->client);
    next = next->refusable ? unqueue(next) : next + 1;
  }
  return late;
}

}  // namespace riposte
