#include "resolver/lookahead/moves.hpp"

#include <algorithm>
#include <utility>

#include "resolver/formula/formula.hpp"
#include "resolver/lookahead/determinizer.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

/// How many values of one input are tried.
constexpr std::size_t kMostValues = 12;

class MoveLister {
 public:
  MoveLister(Battle& battle, const Question& question, std::size_t most, Dice& dice)
      : battle_(battle), question_(question), most_(most), dice_(dice) {}

  /// One of each that plays differently.
  std::vector<const Option*> usable_among(std::span<const Option> options) const {
    std::vector<const Option*> usable;
    std::vector<const Option*> cards;
    for (const Option& option : options) {
      if (option.hindrance == Symbol::kNone) (option.card == CardId::kNone ? usable : cards).push_back(&option);
    }
    const auto is_lesser = [&](const Option* a, const Option* b) {
      return a->unit != b->unit ? a->unit < b->unit : is_lesser_card(battle_.cards[a->card], battle_.cards[b->card]);
    };
    std::ranges::sort(cards, {}, &Option::card);
    std::ranges::stable_sort(cards, is_lesser);
    for (std::size_t i = 0; i < cards.size(); ++i) {
      if (i == 0 || is_lesser(cards[i - 1], cards[i])) usable.push_back(cards[i]);
    }
    keep_some(usable, most_, 0);
    return usable;
  }

  /// The most promising come first.
  std::vector<Answer> answers_to(const Option& option) const {
    std::vector<Answer> answers = aims_of(option);
    for (std::size_t i = 0; i < option.inputs.size(); ++i) {
      const std::vector<InputValue> values = values_of(option.inputs[i]);
      battle_.spend_work(work::of(answers.size() * values.size(), work::kKept * work::of(i + 1)));
      std::vector<Answer> longer;
      for (const Answer& answer : answers) {
        for (const InputValue& value : values) longer.emplace_back(answer).inputs.push_back(value);
      }
      keep_some(longer, most_, 1);
      answers = std::move(longer);
    }
    if (option.skill != nullptr && !option.inputs.empty()) {
      std::erase_if(answers, [&](const Answer& answer) {
        return !can_pay_with(battle_, option.context, option.inputs, answer.inputs);
      });
    }
    return answers;
  }

 private:
  /// Keeps the first `fixed` as they are, and a sample of the rest in a random order.
  template <class Item>
  void keep_some(std::vector<Item>& items, std::size_t count, std::size_t fixed) const {
    if (items.size() <= fixed) return;
    count = std::min(count, items.size());
    const std::span rest = std::span{items}.subspan(fixed);
    dice_.shuffle(rest, count - fixed);
    items.resize(count);
  }

  /// Ways to pick from `least` to `most` of the items: every way if that is one at most, and else a sample.
  template <class Item>
  std::vector<std::vector<Item>> picks_of(std::vector<Item> items, std::int64_t least, std::int64_t most,
                                          std::size_t count) const {
    std::vector<std::vector<Item>> picks;
    if (least == 0) picks.emplace_back();
    most = std::min<std::int64_t>(most, std::ssize(items));
    least = std::max<std::int64_t>(least, 1);
    if (most == 1) {
      keep_some(items, count, 0);
      for (const Item& item : items) picks.push_back({item});
    }
    for (std::size_t i = 0; most > 1 && i < std::min(count, kMostValues); ++i) {
      const std::int64_t size = least + dice_.below(most - least + 1);
      dice_.shuffle(items, size);
      std::vector<Item> pick{items.begin(), items.begin() + size};
      const auto is_the_same = [&](const std::vector<Item>& other) {
        return pick.size() <= kMostValues && std::ranges::is_permutation(other, pick);
      };
      if (std::ranges::none_of(picks, is_the_same)) picks.push_back(std::move(pick));
    }
    return picks;
  }

  std::vector<Answer> aims_of(const Option& option) const {
    battle_.spend_work(work::of(most_, work::kKept));
    const Answer plain{.automatic = false, .skill = option.skill, .card = option.card};
    const auto count = static_cast<std::int64_t>(option.count);
    const bool has_a_pick = option.picker == Picker::kPlayer && count > 0 && option.count < option.targets.size();
    const bool is_replacement = question_.kind == Question::Kind::kReplace;
    const bool needs_a_cell = option.skill != nullptr && !option.cells.empty() && option.targets.empty();
    // The skill's own pick is a good guess where not all can be tried.
    const bool tries_all = has_a_pick && count == 1 && option.targets.size() <= kMostValues;
    std::vector<Answer> answers;
    if (!is_replacement && !needs_a_cell && !tries_all) answers.push_back(plain);
    if (has_a_pick) {
      for (std::vector<UnitId>& targets : picks_of(option.targets, count, count, most_))
        answers.emplace_back(plain).targets = std::move(targets);
    }
    std::vector<GridCell> cells = option.cells;
    keep_some(cells, most_, 0);
    for (const GridCell cell : cells) answers.emplace_back(plain).cell = cell;
    return answers;
  }

  /// The first leaves it to auto-play, unless all the values that it could take are there.
  std::vector<InputValue> values_of(const Offer& offer) const {
    std::vector<InputValue> values;
    const auto add = [&]() -> InputValue& { return values.emplace_back(InputValue{.is_given = true}); };
    const InputKind kind = offer.rule->kind;
    if (kind == InputKind::kNumber) {
      const std::int64_t steps = std::min<std::int64_t>(offer.max - offer.min, kMostValues - 1);
      for (std::int64_t i = 0; i <= steps; ++i)
        add().number = Fixed::from_whole(offer.max - (offer.max - offer.min) * i / std::max<std::int64_t>(steps, 1));
    } else if (kind == InputKind::kUnits) {
      for (auto& units : picks_of(offer.units, offer.min, offer.max, kMostValues)) add().units = std::move(units);
    } else if (kind == InputKind::kCards) {
      for (auto& cards : picks_of(cards_of(offer), offer.min, offer.max, kMostValues)) add().cards = std::move(cards);
    }
    for (const Symbol mode : offer.modes) add().number = as_operand(mode);
    for (const GridCell cell : offer.cells) add().number = cell.packed();
    const bool picks_several = kind != InputKind::kNumber && offer.max > 1;
    if (values.empty() || values.size() >= kMostValues || picks_several) values.insert(values.begin(), InputValue{});
    keep_some(values, kMostValues, 1);
    return values;
  }

  /// To pick only one, it is enough to have one of each kind.
  std::vector<CardId> cards_of(const Offer& offer) const {
    const auto is_lesser = [&](CardId a, CardId b) {
      const Card& first = battle_.cards[a];
      const Card& second = battle_.cards[b];
      const auto place_of = [](const Card& card) { return std::pair{card.holder, card.pile}; };
      return place_of(first) != place_of(second) ? place_of(first) < place_of(second) : is_lesser_card(first, second);
    };
    std::vector<CardId> cards = offer.cards;
    std::ranges::sort(cards);
    std::ranges::stable_sort(cards, is_lesser);
    if (offer.max == 1)
      cards.erase(std::unique(cards.begin(), cards.end(), [&](CardId a, CardId b) { return !is_lesser(a, b); }),
                  cards.end());
    return cards;
  }

  Battle& battle_;
  const Question& question_;
  std::size_t most_;
  Dice& dice_;
};

}  // namespace

std::vector<Move> list_moves(Battle& battle, const Question& question, std::span<const Option> options,
                             std::size_t most, Dice& dice) {
  const DryRun dry_run{battle};
  const MoveLister lister{battle, question, most, dice};
  std::vector<std::pair<UnitId, std::vector<Answer>>> lists;
  for (const Option* option : lister.usable_among(options))
    lists.emplace_back(option->unit, lister.answers_to(*option));
  std::vector<Move> moves;
  for (std::size_t place = 0; moves.size() < most && place < most; ++place) {
    for (auto& [unit, answers] : lists) {
      if (place < answers.size() && moves.size() < most) moves.push_back({unit, std::move(answers[place])});
    }
  }
  return moves;
}

}  // namespace riposte
