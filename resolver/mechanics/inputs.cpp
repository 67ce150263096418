#include "resolver/mechanics/inputs.hpp"

#include <set>

#include "resolver/mechanics/card_selection.hpp"
#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

template <class Id>
bool are_among(const std::vector<Id>& picks, const std::vector<Id>& candidates) {
  std::set<Id> left{candidates.begin(), candidates.end()};
  return std::ranges::all_of(picks, [&](Id pick) { return left.erase(pick) == 1; });
}

void bound_picks(Battle& battle, const Context& context, Offer& offer, std::size_t candidates, std::int64_t count) {
  offer.max = std::min(static_cast<std::int64_t>(candidates), count);
  offer.min = offer.rule->min ? evaluate_amount(battle, *offer.rule->min, context).whole()
                              : std::max<std::int64_t>(offer.max, std::min<std::int64_t>(count, 1));
}

Offer offer_of(Battle& battle, const InputRule& rule, Context context, Asker asker) {
  battle.spend_work(work::kKept);
  context[Who::kTarget] = context.self();
  Offer offer{.rule = &rule};
  switch (rule.kind) {
    case InputKind::kNumber:
      offer.min = rule.min ? ceil(evaluate(battle, *rule.min, context)).whole() : 0;
      offer.max = floor(evaluate(battle, rule.max, context)).whole();
      break;
    case InputKind::kUnits: {
      PodVector<UnitId>& picks = battle.stack.picks;
      const Candidates found = find_candidates(battle, rule.units, context, Breadth::kEvery);
      offer.units.assign(picks.begin() + found.units.begin, picks.end());
      picks.cut_back(found.units.begin);
      bound_picks(battle, context, offer, offer.units.size(), found.count);
      break;
    }
    case InputKind::kCards:
      offer.cards = find_cards(battle, rule.cards, context);
      if (asker != Asker::kAction) std::erase(offer.cards, context.card);
      bound_picks(battle, context, offer, offer.cards.size(), evaluate_whole(battle, rule.cards.count, context));
      break;
    case InputKind::kCell:
      if (battle.field.grid != nullptr) offer.cells = cells_in_range(battle, rule.reach, context);
      if (rule.free) std::erase_if(offer.cells, [&](GridCell cell) { return !battle.field.is_free(cell); });
      offer.max = int{!offer.cells.empty()};
      break;
    case InputKind::kMode:
      battle.spend_work(work::of(rule.modes.size()));
      for (const Mode& mode : rule.modes) {
        if (holds(battle, mode.condition, context)) offer.modes.push_back(mode.name);
      }
      offer.max = int{!offer.modes.empty()};
  }
  return offer;
}

GridCell nearest_cell(Battle& battle, const Offer& offer, const Context& context) {
  const GridCell goal =
      offer.rule->near ? evaluate_cell(battle, *offer.rule->near, context) : battle.units[context.target()].at;
  return std::ranges::min(offer.cells, {}, [&](GridCell cell) { return distance(cell, goal); });
}

Symbol best_mode(Battle& battle, const Offer& offer, const Context& context) {
  std::pair<Fixed, Symbol> best;
  for (const Mode& mode : offer.rule->modes) {
    if (!contains(offer.modes, mode.name)) continue;
    const Fixed score = evaluate(battle, mode.score, context);
    if (best.second == Symbol::kNone || score > best.first) best = {score, mode.name};
  }
  return best.second;
}

InputValue choose_by_itself(Battle& battle, const Offer& offer, const Context& context) {
  const InputRule& rule = *offer.rule;
  const std::int64_t number =
      rule.automatic ? std::clamp(round(evaluate(battle, *rule.automatic, context)).whole(), offer.min, offer.max)
                     : offer.max;
  InputValue value;
  switch (rule.kind) {
    case InputKind::kNumber: value.number = Fixed::from_whole(number); break;
    case InputKind::kCell: value.number = nearest_cell(battle, offer, context).packed(); break;
    case InputKind::kMode: value.number = as_operand(best_mode(battle, offer, context)); break;
    case InputKind::kCards:
      value.cards = offer.cards;
      choose_cards(battle, rule.cards, context, value.cards, number);
      break;
    case InputKind::kUnits: {
      PodVector<UnitId>& picks = battle.stack.picks;
      Candidates found = find_candidates(battle, rule.units, context, Breadth::kEvery);
      found.count = static_cast<std::int32_t>(number);
      const Slice chosen = choose_among(battle, found, context);
      value.units.assign(picks.begin() + chosen.begin, picks.end());
      picks.cut_back(chosen.begin);
    }
  }
  return value;
}

std::vector<InputValue> at_their_least(std::span<const Offer> offers) {
  std::vector<InputValue> values(offers.size());
  for (std::size_t i = 0; i < offers.size(); ++i) values[i].number = Fixed::from_whole(offers[i].min);
  return values;
}

bool is_affordable(Battle& battle, Context context, std::span<const InputValue> values) {
  const std::size_t height = battle.stack.inputs.size();
  set_inputs(battle, context, values);
  const bool affordable = can_pay(battle, context);
  battle.stack.inputs.resize(height);
  return affordable;
}

/// Halves its way down to a number that can be paid for, or else to the least. Says whether it found one.
bool lower_until_affordable(Battle& battle, const Context& context, std::span<InputValue> values, std::size_t place,
                            std::int64_t least) {
  std::int64_t too_much = values[place].number.whole();
  const auto affords = [&](std::int64_t number) {
    values[place].number = Fixed::from_whole(number);
    return is_affordable(battle, context, values);
  };
  if (affords(too_much)) return true;
  if (!affords(least)) return false;
  while (too_much - least > 1) {
    const std::int64_t middle = least + (too_much - least) / 2;
    (affords(middle) ? least : too_much) = middle;
  }
  values[place].number = Fixed::from_whole(least);
  return true;
}

void log_choice(Battle& battle, const Context& context, const InputRule& rule, const InputValue& value) {
  const auto log = [&](const auto& fill_in) {
    Event& event = begin_event(battle, EventType::kChosen, context.cause, context.self());
    event.depth = context.depth;
    event.names[Event::kWord] = rule.name;
    event.numbers[Event::kValue] = Event::kNoValue;
    fill_in(event);
    publish(battle);
  };
  if (rule.kind == InputKind::kNumber) log([&](Event& event) { event.numbers[Event::kValue] = value.number; });
  if (rule.kind == InputKind::kCell) log([&](Event& event) { event.numbers[Event::kCell] = value.number; });
  if (rule.kind == InputKind::kMode)
    log([&](Event& event) { event.names[Event::kOtherWord] = static_cast<Symbol>(value.number.micros); });
  for (const UnitId unit : value.units) log([&](Event& event) { event.target = unit; });
  for (const CardId card : value.cards) log([&](Event& event) { event.numbers[Event::kCard] = number_of(card); });
}

}  // namespace

bool Offer::allows(const InputValue& value) const {
  const auto is_in_bounds = [&](std::int64_t number) { return number >= min && number <= max; };
  switch (rule->kind) {
    case InputKind::kNumber: return is_in_bounds(value.number.whole());
    case InputKind::kUnits: return is_in_bounds(std::ssize(value.units)) && are_among(value.units, units);
    case InputKind::kCards: return is_in_bounds(std::ssize(value.cards)) && are_among(value.cards, cards);
    case InputKind::kCell: return std::ranges::count(cells, GridCell::unpack(value.number)) > 0;
    default: return contains(modes, static_cast<Symbol>(value.number.micros));
  }
}

std::optional<std::vector<Offer>> offers_of(Battle& battle, const Inputs& inputs, const Context& context, Asker asker) {
  std::vector<Offer> offers;
  for (const InputRule& rule : inputs.rules) {
    const Offer& offer = offers.emplace_back(offer_of(battle, rule, context, asker));
    if (offer.min > offer.max) return std::nullopt;
  }
  return offers;
}

bool can_pay_with(Battle& battle, Context context, std::span<const Offer> offers, std::span<const InputValue> given) {
  std::vector<InputValue> values = at_their_least(offers);
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i].is_given) values[i].number = given[i].number;
  }
  return is_affordable(battle, context, values);
}

std::vector<Fixed> least_cost(Battle& battle, Context context, std::span<const Offer> offers) {
  const std::size_t height = battle.stack.inputs.size();
  if (!offers.empty()) set_inputs(battle, context, at_their_least(offers));
  std::vector<Fixed> amounts;
  for (const auto& [resource, cost] : context.skill->cost) amounts.push_back(evaluate_amount(battle, cost, context));
  battle.stack.inputs.resize(height);
  return amounts;
}

void keep_to_what_is_affordable(Battle& battle, const Context& context, std::span<Offer> offers) {
  for (std::size_t i = 0; i < offers.size(); ++i) {
    if (offers[i].rule->kind != InputKind::kNumber) continue;
    std::vector<InputValue> values = at_their_least(offers);
    values[i].number = Fixed::from_whole(offers[i].max);
    lower_until_affordable(battle, context, values, i, offers[i].min);
    offers[i].max = values[i].number.whole();
  }
}

void take_inputs(Battle& battle, Context& context, const Inputs& inputs, std::span<const Offer> offers,
                 std::span<const InputValue> given, Asker asker) {
  std::vector<InputValue> values;
  for (std::size_t i = 0; i < inputs.outer_count; ++i) values.push_back(input_of(battle, context, i));
  for (std::size_t i = 0; i < offers.size(); ++i) {
    const bool stands = i < given.size() && given[i].is_given && offers[i].allows(given[i]);
    values.push_back(stands ? given[i] : choose_by_itself(battle, offers[i], context));
  }
  if (asker == Asker::kPaidSkill) {
    // Auto-play's numbers give way before the player's, and later ones before earlier.
    bool affordable = false;
    for (const bool of_player : {false, true}) {
      for (std::size_t i = offers.size(); !affordable && i-- > 0;) {
        if (offers[i].rule->kind == InputKind::kNumber && values[i].is_given == of_player)
          affordable = lower_until_affordable(battle, context, values, i, offers[i].min);
      }
    }
  }
  for (std::size_t i = 0; i < offers.size(); ++i)
    log_choice(battle, context, *offers[i].rule, values[inputs.outer_count + i]);
  if (asker != Asker::kAction) values.resize(context.skill->cost.names.size());
  // They stay in memory until the step is over.
  for (const InputValue& value : values)
    battle.spend_work(2 * work::kEntry + work::of(value.units.size() + value.cards.size(), work::kAction));
  set_inputs(battle, context, values);
}

void set_inputs(Battle& battle, Context& context, std::span<const InputValue> values) {
  for (const InputValue& value : values)
    battle.spend_work(2 * work::kKept + work::of(value.units.size() + value.cards.size()));
  std::vector<InputValue>& all = battle.stack.inputs;
  context.inputs = all.size() + 1;
  all.insert(all.end(), values.begin(), values.end());
}

const InputValue& input_of(const Battle& battle, const Context& context, std::size_t place) {
  static const InputValue none;
  return context.inputs != 0 ? battle.stack.inputs[context.inputs - 1 + place] : none;
}

Fixed part_of(const InputValue& value, InputPart part) {
  switch (part) {
    case InputPart::kNumber: return value.number;
    case InputPart::kX: return Fixed::from_whole(GridCell::unpack(value.number).x);
    case InputPart::kY: return Fixed::from_whole(GridCell::unpack(value.number).y);
    case InputPart::kCount: return Fixed::from_whole(std::ssize(value.units) + std::ssize(value.cards));
    default: return value.cards.empty() ? kZero : number_of(value.cards.front());
  }
}

Context context_of_asking(Battle& battle) {
  Context context = battle.stack.frames.back().context;
  context[Who::kSelf] = context[Who::kTarget] = battle.stack.asking.chooser;
  return context;
}

void finish_asking(Battle& battle, std::span<const InputValue> given) {
  Context context = context_of_asking(battle);
  const Inputs& inputs = *std::exchange(battle.stack.asking, {}).inputs;
  take_inputs(battle, context, inputs, *offers_of(battle, inputs, context, Asker::kAction), given, Asker::kAction);
  battle.stack.frames.back().context.inputs = context.inputs;
}

}  // namespace riposte
