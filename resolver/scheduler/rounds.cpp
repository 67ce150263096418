#include "resolver/scheduler/rounds.hpp"

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/mechanics/turns.hpp"
#include "resolver/mechanics/zones.hpp"
#include "resolver/scheduler/choice.hpp"
#include "resolver/scheduler/intents.hpp"
#include "resolver/scheduler/order.hpp"
#include "resolver/scheduler/phases.hpp"

namespace riposte {
namespace {

/// Keeps the queue's order among equals. An insertion sort is quick on an order that mostly stays.
[[gnu::noinline]] void put_priorities_first(Battle& battle) {
  PodVector<UnitId>& order = battle.queue.order;
  Fixed* const priorities = battle.scratch.priorities.overwrite(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    priorities[i] = declared_priority(battle, order[i]);
    for (std::size_t one = i; one > 0 && priorities[one] > priorities[one - 1]; --one) {
      std::swap(priorities[one], priorities[one - 1]);
      std::swap(order[one], order[one - 1]);
    }
  }
}

void sort_order(Battle& battle) {
  if (!battle.cache.knows_order) rank_for_this_round(battle);
  battle.queue.order = battle.cache.order;
}

bool is_of(const Battle& battle, UnitId id, Side side) { return battle.units[id].side == side; }

/// Brings forward the next living unit of the side whose turn it is, if that side has one left.
[[gnu::noinline]] void alternate(Battle& battle, std::size_t place, Side& due) {
  PodVector<UnitId>& order = battle.queue.order;
  battle.spend_work(work::of_scan(order.size() - place));
  UnitId* const next = std::find_if(order.begin() + place, order.end(),
                                    [&](UnitId id) { return battle.units[id].active() && is_of(battle, id, due); });
  if (next != order.end()) std::rotate(order.begin() + place, next, next + 1);
  due = opposite(due);
}

/// Turns the sorted order into the one that the sides' mode gives, if nobody falls.
[[gnu::noinline]] void order_by_side(Battle& battle) {
  Queue& queue = battle.queue;
  Side due = queue.side_due = battle.rules->battle.order.first;
  if (battle.rules->battle.has_phases()) {
    std::ranges::stable_partition(queue.order, [&](UnitId id) { return is_of(battle, id, due); });
    return;
  }
  for (std::size_t place = 0; place < queue.order.size(); ++place) alternate(battle, place, due);
}

[[gnu::noinline]] void log_round_start(Battle& battle) {
  begin_event(battle, EventType::kRoundStart, 0);
  show_order(battle);
  publish(battle);
}

[[gnu::noinline]] void log_turn_start(Battle& battle) {
  const Queue& queue = battle.queue;
  begin_event(battle, EventType::kTurnStart, queue.round_start, queue.actor).numbers[Event::kExtra] =
      Fixed::from_bool(queue.is_extra_turn);
  publish(battle);
}

[[gnu::noinline]] void renew_ground_buffs(Battle& battle) {
  renew_zone_buffs(battle, {.cause = battle.queue.round_start}, battle.queue.actor);
}

[[gnu::noinline]] void log_declaration(Battle& battle, UnitId id, const Skill& skill) {
  begin_event(battle, EventType::kDeclare, battle.queue.round_start, id).names[Event::kSkill] = skill.id;
  publish(battle);
}

void log_declarations(Battle& battle) {
  for (const UnitId id : battle.queue.order) {
    const Skill* skill = battle.queue.paces[id].declared;
    if (usually(skill != nullptr) && !leave_out(battle, EventType::kDeclare, id)) log_declaration(battle, id, *skill);
  }
}

[[gnu::always_inline]] inline UnitId next_in_order(Battle& battle) {
  Queue& queue = battle.queue;
  while (queue.reached < queue.order.size()) {
    const UnitId id = queue.order[queue.reached++];
    if (usually(battle.units[id].active())) return id;
  }
  return UnitId::kNone;
}

/// A side's units are listed only as its phase begins, so that those who have joined since the round did take part.
[[gnu::noinline]] UnitId next_in_phase(Battle& battle) {
  Queue& queue = battle.queue;
  for (;;) {
    const UnitId id = queue.phases_begun > 0 ? next_in_order(battle) : UnitId::kNone;
    if (id != UnitId::kNone || !queue.phase.empty() || queue.phases_begun == 2) return id;
    ++queue.phases_begun;
    sort_order(battle);
    queue.order.erase_above(0, [&](UnitId other) { return !is_of(battle, other, queue.side_due); });
    queue.reached = 0;
    queue.side_due = opposite(queue.side_due);
  }
}

/// One for the other side waits until the phase under way is over.
[[gnu::noinline]] UnitId next_with_extra_turn(Battle& battle) {
  Queue& queue = battle.queue;
  for (auto next = queue.extra.begin(); next != queue.extra.end();) {
    const UnitId id = *next;
    if (!queue.phase.empty() && !is_of(battle, id, battle.units[queue.phase.front().actor].side)) {
      battle.spend_work(1);
      ++next;
      continue;
    }
    next = queue.extra.erase(next);
    if (battle.units[id].active()) return id;
  }
  return UnitId::kNone;
}

[[gnu::always_inline]] inline Turn next_turn(Battle& battle, Course course = Course::kFree) {
  Queue& queue = battle.queue;
  if (rarely(!queue.extra.empty())) {
    if (const UnitId id = next_with_extra_turn(battle); id != UnitId::kNone)
      return {.actor = id, .is_extra_turn = true};
  }
  const TurnOrder::Mode mode = battle.rules->battle.order.mode;
  if (course != Course::kPlain && mode != TurnOrder::Mode::kSorted) {
    if (mode == TurnOrder::Mode::kGauge) return {run_gauge(battle)};
    if (mode == TurnOrder::Mode::kSides) return {next_in_phase(battle)};
    alternate(battle, queue.reached, queue.side_due);
  }
  return {next_in_order(battle)};
}

/// Moves the queue on, as if every turn that is due had started: in the phase under way, or else in the next.
UnitId first_to_act_in_phases(Battle& battle) {
  std::vector<Turn>& phase = battle.queue.phase;
  for (;; phase.clear()) {
    for (Turn turn; (turn = next_turn(battle)).actor != UnitId::kNone;) phase.push_back(turn);
    if (phase.empty()) return UnitId::kNone;
    if (has_open_turns(battle)) return first_open_turn(battle).actor;
  }
}

[[gnu::noinline, gnu::flatten]] void fill_gaps(Battle& battle, Side side) {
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

}  // namespace

void open_round(Battle& battle) {
  Queue& queue = battle.queue;
  battle.spend_work(battle.work_of_all_units());
  ++battle.round;
  // Maxima may read the round before its `round_start`.
  battle.caps_may_have_moved |= battle.rules->cap_movers.contains(EventType::kRoundStart);
  ++battle.cache.unlogged_changes;
  queue.reached = 0;
  queue.phases_begun = 0;
  queue.time = kZero;
  for (const UnitId id : battle.cache.present) queue.paces[id].start_round(battle.round);
}

void start_round(Battle& battle, Course course) {
  const BattleRules& rules = battle.rules->battle;
  const bool declares = rules.choices == BattleRules::Choices::kRoundStart;
  Queue& queue = battle.queue;
  const bool heeds_priorities = declares && declare_choices(battle, course);
  if (course != Course::kPlain && rules.uses_gauge()) {
    forecast_gauge(battle);
  } else {
    sort_order(battle);
    if (heeds_priorities) put_priorities_first(battle);
  }
  if (course != Course::kPlain && rules.order.mode >= TurnOrder::Mode::kSides) order_by_side(battle);
  battle.spend_work(work::of(queue.order.size(), battle.entry_work));
  queue.round_start = battle.next_seq;
  if (!leave_out(battle, EventType::kRoundStart)) log_round_start(battle);
  settle_caps(battle, queue.round_start);
  if (declares) log_declarations(battle);
}

bool start_turn(Battle& battle, Course course) {
  const bool is_plain = course == Course::kPlain;
  Queue& queue = battle.queue;
  queue.turn() = next_turn(battle, course);
  // In a phase they come after each act instead, and once more when the round has no turn left.
  if (!is_plain && battle.rules->has_cut_ins &&
      (!battle.rules->battle.has_phases() || (queue.actor == UnitId::kNone && queue.phase.empty())))
    allow_cut_ins(battle);
  if (queue.actor == UnitId::kNone) return false;
  battle.spend_work(work::of_scan(battle.units[queue.actor].size));
  battle.show_progress();
  if (!is_plain && battle.field.has_intents) show_intents_before_turn(battle, queue.actor);
  if (!is_plain && battle.field.has_ground_buffs) renew_ground_buffs(battle);
  add_up(battle, [](auto& statistics) { statistics.count_turn(); });
  queue.turn_start = battle.next_seq;
  if (!leave_out(battle, EventType::kTurnStart, queue.actor)) log_turn_start(battle);
  return true;
}

void allow_cut_ins(Battle& battle) {
  for (Pace& pace : battle.queue.paces) pace.has_cut_in = false;
}

UnitId who_acts_next(Battle& battle) {
  const Queue before = battle.queue;
  const UnitId next = battle.rules->battle.has_phases() ? first_to_act_in_phases(battle) : next_turn(battle).actor;
  battle.queue = before;
  return next;
}

void replace_the_fallen(Battle& battle) {
  battle.may_have_gaps = false;
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    if (battle.side(side).may_have_gaps) fill_gaps(battle, side);
  }
}

}  // namespace riposte
