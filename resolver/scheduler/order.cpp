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

void rank_for_next_round(Battle& battle) {
  rank_units(battle, battle.cache.everyone, [&](const Unit& unit) { return battle.is_in_order(unit); });
  if (battle.rules->battle.order.roll) {
    for (auto& [key, id] : battle.scratch.ranked) key -= roll_of(battle, id);
  }
  sort_ranked(battle);
}

}  // namespace

[[gnu::noinline]] void rank_for_this_round(Battle& battle) {
  rank_for_next_round(battle);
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
