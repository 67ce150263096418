// How Connections rids itself of clients that take too long or hold too much.
#include <fmt/format.h>

#include <algorithm>

#include "service/base/metrics.hpp"
#include "service/http/transport/slot.hpp"

namespace riposte {
namespace {

template <typename Slots>
Slots highest_first(std::vector<std::pair<double, typename Slots::value_type>> scored) {
  std::ranges::sort(scored, std::greater{}, [](const auto& entry) { return entry.first; });
  Slots slots;
  slots.reserve(scored.size());
  for (auto& entry : scored) slots.push_back(std::move(entry.second));
  return slots;
}

double seconds_in_phase(const HttpClient& client) {
  return std::chrono::duration<double>{HttpClient::Steady::now() - client.phase_began()}.count();
}

}  // namespace

Connections::Slots Connections::all_slots() {
  const std::lock_guard lock{mutex_};
  Slots slots;
  slots.reserve(slots_.size());
  for (const auto& [id, slot] : slots_) slots.push_back(slot);
  return slots;
}

void Connections::for_parked(const Slots& slots, const std::function<void(Slot&)>& act) {
  for (const auto& slot : slots) {
    const std::unique_lock lock{slot->mutex, std::try_to_lock};
    if (!lock) continue;
    const HttpClient::Phase phase = slot->client.phase();
    if (phase != HttpClient::Phase::kReady && phase != HttpClient::Phase::kGone) act(*slot);
  }
}

void Connections::close_overdue() {
  const auto now = HttpClient::Steady::now();
  for_parked(all_slots(), [&](Slot& slot) {
    if (!slot.client.is_overdue(now)) return;
    if (slot.client.phase() == HttpClient::Phase::kReceiving) {
      slot.client.refuse(408, fmt::format("the request was too slow to arrive: the limit is {} s (--transfer-seconds)",
                                          limits_.transfer_seconds));
    } else {
      slot.client.drop(408, "");
    }
    park(slot);
  });
  for (Lane* lane : {&work_lane_, &monitoring_lane_}) {
    for (const std::uint64_t id : lane->take_older(now - std::chrono::seconds{limits_.queue_seconds})) {
      const auto slot = find_slot(id);
      const std::lock_guard lock{slot->mutex};
      slot->client.refuse(503, kOverloaded);
      park(*slot);
    }
  }
}

void Connections::shed_connections() {
  const std::lock_guard one_at_a_time{shedding_};
  std::vector<std::pair<double, std::shared_ptr<Slot>>> scored;
  for_parked(all_slots(), [&](Slot& slot) {
    if (!slot.client.keeps_up(HttpClient::Steady::now()))
      scored.emplace_back(seconds_in_phase(slot.client), find_slot(slot.id));
  });
  // A tenth at once, so that this search is not made for each new connection.
  std::int64_t wanted = std::max<std::int64_t>(metrics().connections / 10, 1);
  for_parked(highest_first<Slots>(std::move(scored)), [&](Slot& slot) {
    if (wanted-- <= 0) return;
    ++metrics().connections_shed;
    if (slot.client.phase() == HttpClient::Phase::kWaiting) return slot.client.wind_up();
    slot.client.drop(503, kOverloaded);
    park(slot);
  });
}

void Connections::shed_bytes() {
  // The other threads wait here, or they would buffer more meanwhile.
  const std::lock_guard one_at_a_time{shedding_};
  const auto now = HttpClient::Steady::now();
  if (metrics().buffered_bytes <= limits_.buffer_bytes() || now < next_search_) return;
  const std::int64_t goal = limits_.buffer_bytes() / 10 * 9;
  const std::int64_t fair_share = goal / std::max<std::int64_t>(metrics().connections, 1);
  std::vector<std::pair<double, std::shared_ptr<Slot>>> scored;
  for_parked(all_slots(), [&](Slot& slot) {
    if (slot.weight <= fair_share || slot.client.keeps_up(now)) return;
    // Who has held the most for the longest goes first.
    scored.emplace_back(static_cast<double>(slot.weight) * seconds_in_phase(slot.client), find_slot(slot.id));
  });
  if (scored.empty()) next_search_ = now + std::chrono::milliseconds{50};
  for_parked(highest_first<Slots>(std::move(scored)), [&](Slot& slot) {
    if (metrics().buffered_bytes <= goal || slot.weight <= fair_share) return;
    ++metrics().connections_shed;
    if (slot.client.phase() == HttpClient::Phase::kWaiting) return slot.client.wind_up();
    if (slot.client.phase() == HttpClient::Phase::kReceiving) {
      slot.client.refuse(503, kOverloaded);
    } else {
      slot.client.drop(503, kOverloaded);
    }
    park(slot);
  });
}

}  // namespace riposte
