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

bool Lane::fits(const Ticket& ticket) const {
  const bool has_place = free_places_ > (running_.contains(ticket.caller) ? 0 : -kGuestPlaces);
  return has_place && (!ticket.is_long || free_long_places_ > 0) && running_weight_ + weight_of(ticket) <= kMostWeight;
}

void Lane::take_place(const Ticket& ticket) {
  --free_places_;
  ++running_[ticket.caller];
  if (ticket.is_long) --free_long_places_;
  running_weight_ += weight_of(ticket);
  ++metrics().requests_running;
}

void Lane::note_unqueued(const Ticket& ticket) {
  if (ticket.refusable) ++free_in_queue_;
  --metrics().requests_queued;
}

Lane::Verdict Lane::enter(const Ticket& ticket, bool may_queue) {
  const std::lock_guard lock{mutex_};
  if (fits(ticket)) {
    take_place(ticket);
    return running_[ticket.caller] == 1 ? Verdict::kRunFirst : Verdict::kRun;
  }
  if (ticket.refusable) {
    // A caller that has nothing in the queue always gets in, unless no queue is allowed at all.
    const bool has_room = free_in_queue_ > 0 || (!queues_.empty() && !queues_.contains(ticket.caller));
    if (!may_queue || !has_room) return Verdict::kFull;
    --free_in_queue_;
  }
  queues_[ticket.caller].push_back(ticket);
  ++metrics().requests_queued;
  return Verdict::kQueued;
}

bool Lane::lengthen(Ticket& ticket) {
  const std::lock_guard lock{mutex_};
  if (ticket.is_long || free_long_places_ == 0) return ticket.is_long;
  --free_long_places_;
  return ticket.is_long = true;
}

std::optional<std::uint64_t> Lane::admit_next(bool is_long) {
  if (is_long && free_long_places_ == 0) return std::nullopt;
  std::string& last_served = last_served_.at(is_long ? 1 : 0);
  auto turn = queues_.upper_bound(last_served);
  for (std::size_t left = queues_.size(); left > 0; --left, ++turn) {
    if (turn == queues_.end()) turn = queues_.begin();
    std::deque<Ticket>& queue = turn->second;
    if (free_places_ <= 0 && running_.contains(turn->first)) continue;
    const auto next =
        std::ranges::find_if(queue, [&](const Ticket& each) { return each.is_long == is_long && fits(each); });
    if (next == queue.end()) continue;
    const std::uint64_t client = next->client;
    take_place(*next);
    note_unqueued(*next);
    last_served = turn->first;
    queue.erase(next);
    if (queue.empty()) queues_.erase(turn);
    return client;
  }
  return std::nullopt;
}

std::vector<std::uint64_t> Lane::leave(const Ticket& ticket) {
  const std::lock_guard lock{mutex_};
  ++free_places_;
  if (--running_[ticket.caller] == 0) running_.erase(ticket.caller);
  if (ticket.is_long) ++free_long_places_;
  running_weight_ -= weight_of(ticket);
  --metrics().requests_running;
  std::vector<std::uint64_t> admitted;
  for (const bool is_long : {false, true}) {
    while (const auto client = admit_next(is_long)) admitted.push_back(*client);
  }
  return admitted;
}

std::vector<std::uint64_t> Lane::take_older(Steady::time_point time) {
  const std::lock_guard lock{mutex_};
  std::vector<std::uint64_t> late;
  for (auto& [caller, queue] : queues_) {
    std::erase_if(queue, [&](const Ticket& ticket) {
      if (!ticket.refusable || ticket.since >= time) return false;
      late.push_back(ticket.client);
      note_unqueued(ticket);
      return true;
    });
  }
  std::erase_if(queues_, [](const auto& entry) { return entry.second.empty(); });
  return late;
}

}  // namespace riposte
