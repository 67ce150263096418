#include "resolver/mechanics/card_selection.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/inputs.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

std::vector<CardId> alone(CardId card) { return card != CardId::kNone ? std::vector{card} : std::vector<CardId>{}; }

std::vector<CardId> cards_in_piles(Battle& battle, const CardSelector& selector, Context context) {
  PodVector<UnitId>& picks = battle.stack.picks;
  const Slice holders = selector.of ? select(battle, *selector.of, context) : battle.stack.pick(context.target());
  const std::size_t top = evaluate_whole(battle, selector.top, context);
  std::vector<CardId> cards;
  for (std::uint32_t i = holders.begin; i < holders.end; ++i) {
    for (const PileId pile : selector.from) {
      const std::span<const CardId> held = battle.pile(picks[i], pile);
      battle.spend_work(work::kSmall + work::of(std::min(top, held.size())));
      std::ranges::copy(held.first(std::min(top, held.size())), std::back_inserter(cards));
    }
  }
  picks.cut_back(holders.begin);
  if (!selector.where) return cards;
  std::vector<CardId> passed;
  for (const CardId card : cards) {
    context.card = card;
    if (holds(battle, *selector.where, context)) passed.push_back(card);
  }
  return passed;
}

}  // namespace

std::vector<CardId> find_cards(Battle& battle, const CardSelector& selector, const Context& context) {
  switch (selector.kind) {
    case CardSelector::Kind::kAtHand: return alone(context.card);
    case CardSelector::Kind::kOfEvent: return alone(card_numbered(battle.event(context.event).numbers[Event::kCard]));
    case CardSelector::Kind::kInput: {
      const std::vector<CardId>& cards = input_of(battle, context, selector.input).cards;
      battle.spend_work(work::of(cards.size()));
      return cards;
    }
    default: return cards_in_piles(battle, selector, context);
  }
}

void choose_cards(Battle& battle, const CardSelector& selector, Context context, std::vector<CardId>& cards,
                  std::size_t count) {
  count = std::min(count, cards.size());
  if (selector.random) battle.dice.shuffle(cards, count);
  if (selector.lowest || selector.highest) {
    battle.spend_work(work::of_sort(cards.size(), cards.size()));
    std::vector<std::pair<Fixed, CardId>> ranked;
    for (const CardId card : cards) {
      context.card = card;
      const Fixed key = evaluate(battle, selector.lowest ? *selector.lowest : *selector.highest, context);
      ranked.emplace_back(selector.lowest ? key : -key, card);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<Fixed, CardId>::first);
    std::ranges::transform(ranked, cards.begin(), &std::pair<Fixed, CardId>::second);
  }
  cards.resize(count);
}

std::vector<CardId> select_cards(Battle& battle, const CardSelector& selector, const Context& context) {
  std::vector<CardId> cards = find_cards(battle, selector, context);
  choose_cards(battle, selector, context, cards, evaluate_whole(battle, selector.count, context));
  return cards;
}

void run_for_each_card(Battle& battle, Context context, std::span<const CardId> cards, const ActionList& actions) {
  if (actions.empty()) return;
  battle.spend_work(work::of(cards.size(), work::kKept));
  for (std::size_t i = cards.size(); i-- > 0;) {
    context.card = cards[i];
    battle.stack.push_branch(context, actions);
  }
}

}  // namespace riposte
