#include "resolver/lookahead/determinizer.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

constexpr std::size_t kAnyDepth = limits::kCards;

bool is_hidden(const Pile& pile, bool is_own) {
  return pile.visible_to == Pile::VisibleTo::kNobody || (pile.visible_to == Pile::VisibleTo::kSide && !is_own);
}

std::int64_t work_of_forking(const Battle& battle) {
  // In the middle of a step, a fork has the log too.
  const std::size_t events = battle.stack.idle ? 0 : battle.next_seq;
  return work::kEntry + work::of(battle.units.size(), work::kKept) +
         work::of(battle.instances.size() + battle.cards.all.size() + events, work::kAction) +
         work::of(battle.total_size + battle.cells.size() + battle.given_attributes.size() + battle.variables.size() +
                  battle.resources.size() + battle.tag_links.size() + battle.field.frozen.size()) +
         work::of_scan(battle.field.occupants.size()) * work::of(1 + battle.field.zones.size());
}

}  // namespace

bool is_lesser_card(const Card& a, const Card& b) {
  return std::tie(a.skill->id, a.rank, a.fields) < std::tie(b.skill->id, b.rank, b.fields);
}

void Determinizer::start_from(const Battle& real, const Question& question, std::span<const Option> options) {
  const Side side = real.units[question.unit].side;
  start_.fork_from(real);
  forget_answers(side);
  holdings_.clear();
  start_.cards.piles.looked_at = 0;
  if (!start_.cards.all.empty()) gather_hidden_cards(side, known_depths(side, options));
  hidden_piles_ = start_.cards.piles.looked_at;
  work_ = work_of_forking(start_);
}

void Determinizer::forget_answers(Side side) {
  Questions& questions = start_.questions;
  const auto is_the_others = [&](const Question& each) { return start_.units[each.unit].side != side; };
  std::erase_if(questions.open, is_the_others);
  // The log has shown the skills that were declared, but not their targets or inputs.
  std::erase_if(questions.declared, is_the_others);
  questions.commanded = {};
}

/// By card: how near the top of its pile the side knows it to be, or 0 if it does not know its pile.
std::vector<std::size_t> Determinizer::known_depths(Side side, std::span<const Option> options) {
  const DryRun dry_run{start_};
  const WorkBudget budget{start_, work::kUnlimited};
  const std::vector<Card>& cards = start_.cards.all;
  std::vector<std::size_t> depths(cards.size());
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Card& card = cards[i];
    if (card.pile == PileId::kNone || !start_.rules->piles[card.pile].playable) continue;
    if (start_.units[card.holder].side == side) depths[i] = kAnyDepth;
  }
  for (const Option& option : options) {
    for (const Offer& offer : option.inputs) {
      if (offer.cards.empty()) continue;
      const CardSelector& selector = offer.rule->cards;
      const std::size_t top = selector.kind == CardSelector::Kind::kPiles
                                  ? evaluate_whole(start_, selector.top, option.context)
                                  : kAnyDepth;
      for (const CardId id : offer.cards) {
        std::size_t& depth = depths[index_of(id) - 1];
        depth = depth == 0 ? top : std::min(depth, top);
      }
    }
  }
  start_.cards.piles.looked_at = 0;
  return depths;
}

/// It looks at just the hidden piles.
void Determinizer::gather_hidden_cards(Side side, std::span<const std::size_t> depths) {
  const auto comes_first = [&](CardId a, CardId b) {
    const Cards& cards = start_.cards;
    return is_lesser_card(cards[a], cards[b]) || (!is_lesser_card(cards[b], cards[a]) && a < b);
  };
  for (const UnitId id : start_.unit_ids()) {
    Holding holding{.holder = id};
    for (std::size_t i = 0; i < start_.rules->piles.size(); ++i) {
      const auto pile = static_cast<PileId>(i);
      if (!is_hidden(start_.rules->piles[pile], start_.units[id].side == side)) continue;
      std::vector<CardId> cards = start_.pile(id, pile);
      if (cards.empty()) continue;
      holding.piles.push_back(pile);
      std::ranges::sort(cards, comes_first);
      for (const CardId card : cards) {
        const std::size_t depth = std::min(depths[index_of(card) - 1], cards.size());
        depth > 0 ? holding.known.push_back({pile, depth, card}) : holding.unknown.push_back(card);
      }
    }
    std::ranges::stable_sort(holding.known, {}, [](const KnownCard& each) { return std::pair{each.pile, each.depth}; });
    std::ranges::sort(holding.unknown, comes_first);
    if (!holding.piles.empty()) holdings_.push_back(std::move(holding));
  }
}

void Determinizer::deal(Battle& fork, const Holding& holding, Dice& dice) {
  shuffled_ = holding.unknown;
  dice.shuffle(shuffled_, shuffled_.size());
  auto known = holding.known.begin();
  for (const PileId pile : holding.piles) {
    std::vector<CardId>& cards = fork.pile(holding.holder, pile);
    places_.resize(cards.size());
    std::iota(places_.begin(), places_.end(), 0);
    for (std::size_t i = 0; i < cards.size(); ++i) {
      if (known != holding.known.end() && known->pile == pile) {
        // The depths only grow, so the places from `i` up to this one's are just those above it that are still free.
        const std::size_t free = std::max(known->depth, i + 1) - i;
        std::swap(places_[i], places_[i + dice.below(static_cast<std::int64_t>(free))]);
        cards[places_[i]] = known++->card;
      } else {
        cards[places_[i]] = shuffled_.back();
        shuffled_.pop_back();
      }
      fork.cards[cards[places_[i]]].pile = pile;
    }
  }
}

void Determinizer::fork_into(Battle& fork, const Question& answered, Dice dice) {
  fork.fork_from(start_);
  *std::ranges::find(fork.questions.open, answered.turn, &Question::turn) = answered;
  for (const Holding& holding : holdings_) deal(fork, holding, dice);
  fork.cards.piles.looked_at = 0;
  fork.dice = fork.first_dice = dice;
  // What was worked out from the real piles no longer holds.
  ++fork.cache.unlogged_changes;
}

}  // namespace riposte
