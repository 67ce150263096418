#include "resolver/analysis/accumulator.hpp"

#include "resolver/log/credit.hpp"
#include "resolver/state/battle.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte::simulation {
namespace {

std::size_t instance_of(const Event& event) { return event.numbers[Event::kInstance].whole(); }

}  // namespace

Accumulator::Accumulator(const Setup& setup)
    : totals_(setup.entrants.size(), setup.symbols.size()), results_(named_results(setup)) {
  for (const NamedResult& result : results_) totals_.results.push_back({.name = result.name});
  for (const EventSpec& spec : event_specs()) {
    if (spec.has(EventField::Kind::kViews)) showing_units_.add(spec.type);
  }
}

void Accumulator::meet(const UnitView& view) {
  std::uint32_t& place = places_[view.unit];
  if (place == kNowhere) {
    const bool is_entrant = index_of(view.unit) < totals_.entrants;
    place = is_entrant ? index_of(view.unit) : totals_.summons_of(view.side, view.template_id);
    UnitTotals& met = totals_.units[place];
    met.side = view.side;
    met.template_id = view.template_id;
    ++met.appearances;
  }
  for (const BuffView& borne : view.buffs) hold(view.unit, borne.buff, index_of(borne.instance));
}

// A stretch of uptime is the turn count at its end less that at its start.
void Accumulator::hold(UnitId bearer, Symbol name, std::size_t instance) {
  Held& held = at_or_new(instances_, instance);
  if (held.place != kNowhere) return;
  held = {places_[bearer], totals_.buff_columns.of(name)};
  BuffTotals& totals = buff(bearer, name);
  if (totals.held++ == 0) totals.turns -= totals_.turns;
}

void Accumulator::release(Held& held) {
  if (held.place == kNowhere) return;
  BuffTotals& totals = totals_.units[held.place].buffs[held.column];
  if (--totals.held == 0) totals.turns += totals_.turns;
  held.place = kNowhere;
}

inline void Accumulator::credit(const Battle& battle, const Event& event) {
  if (event.source == UnitId::kNone) return;
  const auto side_of = [&](UnitId id) { return battle.units[id].side; };
  const auto change = [earned = credit_for(event, battle.revision(), side_of)](Effects& effects) {
    effects.damage += earned.damage.micros;
    effects.healing += earned.healing.micros;
    effects.kills += earned.kills;
  };
  change(unit(event.source).effects);
  if (event.skill() != Symbol::kNone) {
    change(skill(event).effects);
  } else if (event.buff() != Symbol::kNone) {
    change(buff(event.source, event.buff()).effects);
  }
}

inline void Accumulator::read(const Battle& battle, const Event& event) {
  switch (event.type) {
    case EventType::kTurnStart: ++totals_.turns; break;
    case EventType::kCast: ++skill(event).casts; break;
    case EventType::kMiss: ++skill(event).misses; break;
    case EventType::kDamage:
      unit(event.target).damage_taken += event.amount().micros;
      credit(battle, event);
      break;
    case EventType::kHeal: credit(battle, event); break;
    case EventType::kDeath:
      ++unit(event.target).deaths;
      credit(battle, event);
      break;
    case EventType::kRevive: ++unit(event.target).revivals; break;
    case EventType::kTrigger: ++buff(event.source, event.buff()).triggers; break;
    case EventType::kBuffAdded:
      ++buff(event.target, event.buff()).applied;
      hold(event.target, event.buff(), instance_of(event));
      break;
    case EventType::kBuffRemoved: release(at_or_new(instances_, instance_of(event))); break;
    default:
      if (!showing_units_.contains(event.type)) break;
      for (std::uint32_t i = event.details.begin; i < event.details.end; ++i) meet(battle.sink.views[i]);
  }
}

[[gnu::noinline]] void Accumulator::add_results(Battle& battle) {
  const DryRun dry_run{battle};
  const WorkBudget budget{battle, battle.bounds.spoils_work};
  try {
    for (std::size_t i = 0; i < results_.size(); ++i) totals_.results[i].add(result_value(battle, results_[i]));
  } catch (const WorkLimitReached&) {
    // The rest count one run fewer.
  }
}

[[gnu::flatten]] Outcome Accumulator::add(Battle& battle, std::int64_t run) {
  places_.assign(battle.units.size(), kNowhere);
  for (const Event& event : battle.sink.events) read(battle, event);
  for (Held& held : instances_) release(held);
  instances_.clear();
  if (!results_.empty()) add_results(battle);

  const Outcome outcome = battle.outcome == word("party") ? kParty : (battle.outcome == word("enemy") ? kEnemy : kDraw);
  ++totals_.runs;
  ++totals_.outcomes[outcome];
  Ending& ending = at_or_new(totals_.endings, battle.round)[outcome];
  ++ending.count;
  ending.first_run = std::min(ending.first_run, run);
  return outcome;
}

}  // namespace riposte::simulation
