#include "resolver/mechanics/turns.hpp"

#include <limits>
#include <tuple>

#include "resolver/mechanics/events.hpp"

namespace riposte {
namespace {

Int128 full_gauge(const Battle& battle) { return Int128{battle.rules->battle.order.turn_cost.micros} * Fixed::kScale; }

/// Puts the speeds of those who can still act this round in `battle.scratch.ranked`.
void read_speeds(Battle& battle) {
  battle.scratch.ranked.clear();
  for (const UnitId id : battle.cache.present) {
    if (battle.units[id].active()) battle.scratch.ranked.emplace_back(std::max(order_key(battle, id), kZero), id);
  }
}

/// Of those who fill at the same moment, the fullest goes first, then the party, then the order listed.
UnitId next_to_fill(Battle& battle, IdVector<UnitId, Pace>& paces, Fixed& time) {
  battle.spend_work(work::of(battle.scratch.ranked.size(), work::kSmall));
  const Int128 full = full_gauge(battle);
  const auto may_act = [&](UnitId id) { return paces[id].turns < limits::kTurnsPerRound; };
  Int128 wait = (kOne - time).micros;
  for (const auto& [speed, id] : battle.scratch.ranked) {
    const Int128 lacking = std::max<Int128>(full - paces[id].gauge, 0);
    // Only one who fills sooner than any so far takes a division.
    if (may_act(id) && lacking <= wait * speed.micros)
      wait = lacking == 0 ? 0 : (lacking + speed.micros - 1) / speed.micros;
  }
  time.micros += static_cast<std::int64_t>(wait);

  UnitId next = UnitId::kNone;
  const auto key = [&](UnitId id) { return std::tuple{-paces[id].gauge, -paces[id].overshoot, battle.units[id].side}; };
  for (const auto& [speed, id] : battle.scratch.ranked) {
    paces[id].gauge = std::min(paces[id].gauge + wait * speed.micros, 2 * full);
    if (may_act(id) && paces[id].gauge >= full && (next == UnitId::kNone || key(id) < key(next))) next = id;
  }
  if (next != UnitId::kNone) {
    paces[next].gauge -= full;
    paces[next].overshoot = 0;
    ++paces[next].turns;
  }
  return next;
}

/// Gives the real change.
Fixed shift_in_order(Queue& queue, UnitId id, Fixed amount) {
  const auto first = queue.order.begin() + queue.reached;
  const auto from = std::find(first, queue.order.end(), id);
  if (from == queue.order.end()) return kZero;
  const std::int64_t places =
      std::clamp<std::int64_t>(round(amount).whole(), first - from, queue.order.end() - from - 1);
  if (places > 0) std::rotate(from, from + 1, from + places + 1);
  if (places < 0) std::rotate(from + places, from, from + 1);
  return Fixed::from_whole(places);
}

Fixed shift_on_gauge(Battle& battle, UnitId id, Fixed amount) {
  const Int128 cost = battle.rules->battle.order.turn_cost.micros;
  const Int128 full = full_gauge(battle);
  Pace& pace = battle.queue.paces[id];
  const Int128 before = pace.gauge;
  const Int128 wanted = before - amount.micros * cost;
  pace.gauge = std::clamp(wanted, std::min(-full, before), std::max(full, before));
  if (amount && !battle.revision().gauge_forgets_the_lead) {
    constexpr Int128 kFurthest = std::numeric_limits<std::int32_t>::max();
    const Int128 past = wanted == pace.gauge ? 0 : pace.overshoot + (wanted - pace.gauge) / cost;
    pace.overshoot = static_cast<std::int32_t>(std::clamp(past, -kFurthest, kFurthest));
  }
  return {static_cast<std::int64_t>((before - pace.gauge) / cost)};
}

}  // namespace

Fixed gauge_share(const Battle& battle, UnitId id) {
  return {static_cast<std::int64_t>(battle.queue.paces[id].gauge / battle.rules->battle.order.turn_cost.micros)};
}

[[gnu::noinline]] UnitId run_gauge(Battle& battle) {
  read_speeds(battle);
  return next_to_fill(battle, battle.queue.paces, battle.queue.time);
}

[[gnu::noinline]] void forecast_gauge(Battle& battle) {
  Queue& queue = battle.queue;
  read_speeds(battle);
  battle.scratch.forecast = queue.paces;
  Fixed time = queue.time;
  queue.order.clear();
  queue.reached = 0;
  for (UnitId id{}; (id = next_to_fill(battle, battle.scratch.forecast, time)) != UnitId::kNone;)
    queue.order.push_back(id);
}

void show_order(Battle& battle) {
  for (const UnitId id : std::span{battle.queue.order}.subspan(battle.queue.reached)) {
    if (battle.is_in_order(battle.units[id])) add_detail(battle, battle.sink.events.back(), {.unit = id});
  }
}

void grant_extra_turn(Battle& battle, const Context& context, Symbol pointer) {
  const UnitId id = context.target();
  if (!battle.units[id].active()) return;
  if (battle.queue.paces[id].extra_turns >= battle.rules->battle.max_extra_turns)
    return warn(battle, word("extra_turn_limit"), pointer);
  ++battle.queue.paces[id].extra_turns;
  battle.queue.extra.push_back(id);
  begin_event(battle, EventType::kExtraTurn, context).target = id;
  publish(battle);
}

void shift_turn(Battle& battle, const Context& context, Fixed amount) {
  const UnitId id = context.target();
  if (!battle.units[id].active()) return;
  Queue& queue = battle.queue;
  const bool on_gauge = battle.rules->battle.uses_gauge();
  battle.spend_work(work::of(queue.order.size() + battle.units.size()));
  // Places are counted among those who may still act.
  queue.order.erase_above(queue.reached, [&](UnitId other) { return !battle.is_in_order(battle.units[other]); });
  const Fixed change = on_gauge ? shift_on_gauge(battle, id, amount) : shift_in_order(queue, id, amount);
  if (!change) return;
  if (on_gauge) forecast_gauge(battle);
  battle.spend_work(work::of(queue.order.size() - queue.reached, battle.entry_work));
  Event& event = begin_event(battle, EventType::kTurnShifted, context);
  event.target = id;
  event.numbers[Event::kAmount] = change;
  show_order(battle);
  publish(battle);
}

}  // namespace riposte
