#include "resolver/engine/queue.hpp"

#include "resolver/battle/attributes.hpp"
#include "resolver/battle/caps.hpp"
#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/events.hpp"
#include "resolver/battle/health.hpp"
#include "resolver/battle/roster.hpp"
#include "resolver/battle/targeting.hpp"
#include "resolver/engine/choice.hpp"
#include "resolver/engine/countdown.hpp"
#include "resolver/engine/stack.hpp"

namespace riposte {
namespace {

using Step = Queue::Step;

Seq log_plain(Battle& battle, EventType type, Seq cause, UnitId source = UnitId::kNone) {
  begin_event(battle, type, cause, source);
  return publish(battle);
}

void end_battle(Battle& battle, Symbol outcome, Symbol reason) {
  battle.outcome = outcome;
  battle.reason = reason;
  Event& event = begin_event(battle, EventType::kBattleEnd, 0);
  event.names[Event::kOtherWord] = outcome;
  event.names[Event::kWord] = reason;
}

void start_round(Battle& battle) {
  ++battle.round;
  ++battle.epoch;
  const std::optional<Formula>& order = battle.rules->battle.order;
  battle.ranked.clear();
  for (std::size_t i = 0; i < battle.units.size(); ++i) {
    const auto id = static_cast<UnitId>(i);
    if (!battle.units[id].alive()) continue;
    const Fixed key = order ? evaluate(battle, *order, Context::of(id)) : attribute(battle, id, AttributeId::kSpeed);
    battle.ranked.emplace_back(-key, id);
  }
  sort_ranked(battle);

  Queue& queue = battle.queue;
  queue.order.clear();
  queue.turn = 0;
  Event& event = begin_event(battle, EventType::kRoundStart, 0);
  for (const auto& [key, id] : battle.ranked) {
    queue.order.push_back(id);
    add_detail(battle, event, {.unit = id});
  }
  queue.round_start = publish(battle);
  settle_caps(battle, queue.round_start);
}

Step next_turn(Queue& queue) { return ++queue.turn < queue.order.size() ? Step::kTurnStart : Step::kRoundEnd; }

Step take_turn_step(Battle& battle) {
  Queue& queue = battle.queue;
  const UnitId id = queue.order[queue.turn];
  if (!battle.units[id].alive()) return next_turn(queue);
  switch (queue.next) {
    case Step::kTurnStart:
      queue.turn_start = log_plain(battle, EventType::kTurnStart, queue.round_start, id);
      return Step::kAct;
    case Step::kAct: act(battle, id, queue.turn_start); return Step::kTurnEnd;
    case Step::kTurnEnd: log_plain(battle, EventType::kTurnEnd, queue.turn_start, id); return Step::kTurnCountdown;
    default: count_down_turn(battle, id, queue.turn_start); return next_turn(queue);
  }
}

/// Gives the step after it.
Step take_step(Battle& battle) {
  switch (battle.queue.next) {
    case Step::kBattleStart: raise_reactions(battle, 0); return Step::kRoundStart;
    case Step::kRoundStart: start_round(battle); return Step::kTurnStart;
    case Step::kRoundEnd:
      log_plain(battle, EventType::kRoundEnd, battle.queue.round_start);
      return Step::kRoundCountdown;
    case Step::kRoundCountdown:
      count_down_round(battle, battle.queue.round_start);
      return battle.round < battle.rules->battle.max_rounds ? Step::kRoundStart : Step::kRoundLimit;
    case Step::kRoundLimit: end_battle(battle, word("draw"), word("round_limit")); return Step::kRoundLimit;
    default: return take_turn_step(battle);
  }
}

void finish_step(Battle& battle) {
  if (battle.stack.idle() && battle.round > 0) return;
  run_stack(battle);
  while (battle.someone_dying) {
    bury_the_dying(battle);
    run_stack(battle);
  }
  battle.stack.reactions_run = 0;
  battle.stack.cut = false;
  battle.drafts.resize(1);

  const auto [party, enemy] = battle.living;
  if (party > 0 && enemy > 0) return;
  end_battle(battle, party > 0 ? word("party") : (enemy > 0 ? word("enemy") : word("draw")), word("defeat"));
}

}  // namespace

Battle new_battle(const Setup& setup, const Dice& dice) {
  Battle battle{.setup = &setup, .rules = setup.rules.get(), .dice = dice};
  // It comes first, though what it shows is known only after the starting buffs, which may warn.
  begin_event(battle, EventType::kBattleStart, 0);
  battle.units.reserve(setup.entrants.size());
  for (const Entrant& entrant : setup.entrants) add_unit(battle, entrant.spec, entrant.side);
  try {
    for (std::size_t i = 0; i < battle.units.size(); ++i) outfit_unit(battle, static_cast<UnitId>(i));
  } catch (const WorkLimitReached&) {
    end_battle(battle, word("draw"), word("work_limit"));
  }
  for (std::size_t i = 0; i < battle.units.size(); ++i) battle.views.push_back(view_of(battle, static_cast<UnitId>(i)));
  battle.events.front().details = {0, static_cast<std::uint32_t>(battle.views.size())};
  return battle;
}

void run(Battle& battle) {
  try {
    while (!battle.over()) {
      battle.queue.next = take_step(battle);
      finish_step(battle);
    }
  } catch (const WorkLimitReached&) {
    end_battle(battle, word("draw"), word("work_limit"));
  }
}

}  // namespace riposte
