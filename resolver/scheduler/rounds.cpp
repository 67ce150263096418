#include "resolver/scheduler/rounds.hpp"

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/mechanics/turns.hpp"
#include "resolver/mechanics/zones.hpp"
#include "resolver/scheduler/choice.hpp"

namespace riposte {
namespace {

void sort_order(Battle& battle) {
  battle.scratch.ranked.clear();
  for (const UnitId id : battle.cache.present) {
    if (battle.units[id].active()) battle.scratch.ranked.emplace_back(-order_key(battle, id), id);
  }
  sort_ranked(battle);
  battle.queue.order.clear();
  for (const auto& [key, id] : battle.scratch.ranked) battle.queue.order.push_back(id);
}

/// A stable insertion sort, which needs no memory and is quick on an order that mostly stays.
void put_priorities_first(Battle& battle) {
  PodVector<UnitId>& order = battle.queue.order;
  std::vector<Fixed>& priorities = battle.scratch.amounts;
  priorities.clear();
  for (std::size_t i = 0; i < order.size(); ++i) {
    priorities.push_back(declared_priority(battle, order[i]));
    for (std::size_t j = i; j > 0 && priorities[j] > priorities[j - 1]; --j) {
      std::swap(priorities[j], priorities[j - 1]);
      std::swap(order[j], order[j - 1]);
    }
  }
}

Seq log_round_start(Battle& battle) {
  begin_event(battle, EventType::kRoundStart, 0);
  show_order(battle);
  return publish(battle);
}

void log_declarations(Battle& battle) {
  for (const UnitId id : battle.queue.order) {
    const Skill* skill = battle.queue.paces[id].declared;
    if (skill == nullptr || leave_out(battle, EventType::kDeclare)) continue;
    begin_event(battle, EventType::kDeclare, battle.queue.round_start, id).names[Event::kSkill] = skill->id;
    publish(battle);
  }
}

UnitId next_actor(Battle& battle) {
  Queue& queue = battle.queue;
  while (!queue.extra.empty()) {
    const UnitId id = queue.extra.front();
    queue.extra.erase(queue.extra.begin());
    queue.is_extra_turn = true;
    if (battle.units[id].active()) return id;
  }
  queue.is_extra_turn = false;
  if (battle.rules->battle.uses_gauge()) return run_gauge(battle);
  while (queue.reached < queue.order.size()) {
    const UnitId id = queue.order[queue.reached++];
    if (battle.units[id].active()) return id;
  }
  return UnitId::kNone;
}

}  // namespace

void open_round(Battle& battle) {
  Queue& queue = battle.queue;
  battle.spend_work(battle.work_of_all_units());
  ++battle.round;
  // Maxima may read the round before its `round_start`.
  battle.caps_may_have_moved |= battle.rules->cap_movers.contains(EventType::kRoundStart);
  ++battle.cache.epoch;
  queue.reached = 0;
  queue.time = kZero;
  for (const UnitId id : battle.cache.present) queue.paces[id].catch_up(battle.round);
}

void start_round(Battle& battle) {
  const BattleRules& rules = battle.rules->battle;
  const bool declares = rules.choices == BattleRules::Choices::kRoundStart;
  Queue& queue = battle.queue;
  if (declares) declare_choices(battle);
  if (rules.uses_gauge()) {
    forecast_gauge(battle);
  } else {
    sort_order(battle);
  }
  if (declares) put_priorities_first(battle);
  battle.spend_work(work::of(queue.order.size(), battle.entry_work));
  queue.round_start = leave_out(battle, EventType::kRoundStart) ? 0 : log_round_start(battle);
  settle_caps(battle, queue.round_start);
  if (declares) log_declarations(battle);
}

bool start_turn(Battle& battle) {
  Queue& queue = battle.queue;
  queue.actor = next_actor(battle);
  queue.has_moved = false;
  if (battle.rules->has_cut_ins) {
    for (Pace& pace : queue.paces) pace.has_cut_in = false;
  }
  if (queue.actor == UnitId::kNone) return false;
  battle.spend_work(work::of_scan(battle.units[queue.actor].size));
  if (battle.field.has_ground_buffs) renew_zone_buffs(battle, {.cause = queue.round_start}, queue.actor);
  begin_event(battle, EventType::kTurnStart, queue.round_start, queue.actor).numbers[Event::kExtra] =
      Fixed::from_bool(queue.is_extra_turn);
  queue.turn_start = publish(battle);
  return true;
}

void replace_the_fallen(Battle& battle) {
  battle.may_have_gaps = false;
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    if (!battle.side(side).may_have_gaps) continue;
    bool keeps_a_gap = false;
    for (const UnitId id : battle.side(side).members) {
      if (!leaves_a_gap(battle, battle.units[id])) continue;
      const Answer* answer = answer_of(battle.questions.open, id);
      const UnitId incoming = answer != nullptr ? answer->targets.front() : first_on_bench(battle, side);
      keeps_a_gap |= incoming == UnitId::kNone;
      if (incoming != UnitId::kNone)
        swap_in(battle, {.cause = battle.units[id].departure}, id, incoming, word("replaced"));
    }
    battle.side(side).may_have_gaps = keeps_a_gap;
  }
}

}  // namespace riposte
