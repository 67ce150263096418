// How Connections rids itself of clients that take too long or hold too much.
#include <fmt/core.h>

#include <algorithm>

#include "service/base/metrics.hpp"
#include "service/http/transport/seat.hpp"

namespace riposte {
namespace {

template <typename Seats>
Seats highest_first(std::vector<std::pair<double, typename Seats::value_type>> scored) {
  std::ranges::sort(scored, std::greater{}, [](const auto& entry) { return entry.first; });
  Seats seats;
  seats.reserve(scored.size());
  for (auto& entry : scored) seats.push_back(std::move(entry.second));
  return seats;
}

double seconds_in_phase(const HttpClient& client) {
  return std::chrono::duration<double>{HttpClient::Steady::now() - client.phase_began()}.count();
}

}  // namespace

Connections::Seats Connections::all_seats() {
  const std::lock_guard lock{mutex_};
  Seats seats;
  seats.reserve(seats_.size());
  for (const auto& [id, seat] : seats_) seats.push_back(seat);
  return seats;
}

void Connections::for_parked(const Seats& seats, const std::function<void(Seat&)>& act) {
  for (const auto& seat : seats) {
    const std::unique_lock lock{seat->mutex, std::try_to_lock};
    if (!lock) continue;
    const HttpClient::Phase phase = seat->client.phase();
    if (phase != HttpClient::Phase::kReady && phase != HttpClient::Phase::kGone) act(*seat);
  }
}

void Connections::close_overdue() {
  const auto now = HttpClient::Steady::now();
  for_parked(all_seats(), [&](Seat& seat) {
    if (!seat.client.is_overdue(now)) return;
    if (seat.client.phase() == HttpClient::Phase::kReceiving) {
      seat.client.refuse(408, fmt::format("the request was too slow to arrive: the limit is {} s (--transfer-seconds)",
                                          limits_.transfer_seconds));
    } else {
      seat.client.drop(408, "");
    }
    park(seat);
  });
  for (Lane* lane : {&work_lane_, &monitoring_lane_}) {
    for (const std::uint64_t id : lane->take_older(now - std::chrono::seconds{limits_.queue_seconds})) {
      const auto seat = find_seat(id);
      const std::lock_guard lock{seat->mutex};
      seat->client.refuse(503, kOverloaded);
      park(*seat);
    }
  }
}

void Connections::shed_connections() {
  const std::lock_guard one_at_a_time{shedding_};
  std::vector<std::pair<double, std::shared_ptr<Seat>>> scored;
  for_parked(all_seats(), [&](Seat& seat) { scored.emplace_back(seconds_in_phase(seat.client), find_seat(seat.id)); });
  // A tenth at once, so that this search is not made for each new connection.
  std::int64_t wanted = std::max<std::int64_t>(metrics().connections / 10, 1);
  for_parked(highest_first<Seats>(std::move(scored)), [&](Seat& seat) {
    if (wanted-- <= 0) return;
    ++metrics().connections_shed;
    if (seat.client.phase() == HttpClient::Phase::kWaiting) return seat.client.wind_up();
    seat.client.drop(503, kOverloaded);
    park(seat);
  });
}

void Connections::shed_bytes() {
  // The other threads wait here, or they would buffer more meanwhile.
  const std::lock_guard one_at_a_time{shedding_};
  if (metrics().buffered_bytes <= limits_.buffer_bytes()) return;
  const std::int64_t goal = limits_.buffer_bytes() / 10 * 9;
  const std::int64_t fair_share = goal / std::max<std::int64_t>(metrics().connections, 1);
  std::vector<std::pair<double, std::shared_ptr<Seat>>> scored;
  for_parked(all_seats(), [&](Seat& seat) {
    if (seat.weight <= fair_share) return;
    // Who has held the most for the longest goes first.
    scored.emplace_back(static_cast<double>(seat.weight) * seconds_in_phase(seat.client), find_seat(seat.id));
  });
  for_parked(highest_first<Seats>(std::move(scored)), [&](Seat& seat) {
    if (metrics().buffered_bytes <= goal || seat.weight <= fair_share) return;
    ++metrics().connections_shed;
    if (seat.client.phase() == HttpClient::Phase::kWaiting) return seat.client.wind_up();
    if (seat.client.phase() == HttpClient::Phase::kReceiving) {
      seat.client.refuse(503, kOverloaded);
    } else {
      seat.client.drop(503, kOverloaded);
    }
    park(seat);
  });
}

}  // namespace riposte
