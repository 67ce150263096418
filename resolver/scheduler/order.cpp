#include "resolver/scheduler/order.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

/// For the round to come. It is rolled when it is first needed.
Fixed roll_of(Battle& battle, UnitId id) {
  if (!battle.extras_of(id).roll)
    battle.extras_of(id).roll = evaluate(battle, *battle.rules->battle.order.roll, Context::of(id));
  return battle.extras_of(id).roll.value_or(kZero);
}

/// Into `scratch.ranked`, with keys that sort the highest `by` first.
void rank_for_next_round(Battle& battle) {
  const Caches& cache = battle.cache;
  battle.scratch.ranked.clear();
  for (const UnitId id : rarely(battle.rules->battle.order.with_fallen) ? cache.everyone : cache.present) {
    if (usually(battle.is_in_order(battle.units[id]))) battle.scratch.ranked.push_back({-order_key(battle, id), id});
  }
  if (rarely(battle.rules->battle.order.roll)) {
    for (auto& [key, id] : battle.scratch.ranked) key -= roll_of(battle, id);
  }
  sort_ranked(battle);
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void rank_for_this_round(Battle& battle) {
  const std::int64_t work_left = battle.work_left;
  rank_for_next_round(battle);
  UnitId* next = battle.cache.order.overwrite(battle.scratch.ranked.size());
  for (const auto& [key, id] : battle.scratch.ranked) *next++ = id;
  if (usually(battle.rules->battle.order.is_plain)) {
    // A key that may change unnoticed takes work.
    battle.cache.knows_order = battle.work_left == work_left;
    return;
  }
  for (UnitExtras& extras : battle.field.extras) extras.roll.reset();
  battle.field.next_order.reset();
}

void preview_order(Battle& battle) {
  battle.spend_work(work::of_sort(battle.units.size(), battle.units.size()));
  {
    const DryRun dry_run{battle};
    rank_for_next_round(battle);
  }
  const auto& ranked = battle.scratch.ranked;
  std::optional<std::vector<UnitId>>& shown = battle.field.next_order;
  if (shown && std::ranges::equal(*shown, ranked, {}, {}, &Ranked::second)) return;
  battle.spend_work(work::of(ranked.size(), battle.entry_work));
  shown.emplace();
  Event& event = begin_event(battle, EventType::kNextOrder, battle.queue.round_start);
  for (const auto& [key, id] : ranked) add_detail(battle, event, {.unit = shown->emplace_back(id)});
  publish(battle);
}

}  // namespace riposte
