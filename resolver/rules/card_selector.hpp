#pragma once

#include "resolver/rules/selector.hpp"

namespace riposte {

/// One pile's name alone will do.
struct PileList : std::vector<PileId> {};

/// A pile's name alone means all its cards. `card`, `event.card` and `input.NAME` name cards too.
struct CardSelector {
  static constexpr std::string_view kName = "card_selector";
  static constexpr std::string_view kDoc = "Picks cards from a unit's piles, which hold them from the top down.";

  enum class Kind : std::uint8_t { kPiles, kAtHand, kOfEvent, kInput };

  Kind kind = Kind::kPiles;
  std::uint32_t input = 0;
  PileList from;
  std::optional<Selector> of;
  Count top;
  std::optional<Formula> where;
  std::optional<Formula> lowest;
  std::optional<Formula> highest;
  bool random = false;
  Count count;

  void describe(auto& field) {
    const Scope candidate = field.scope().with_card();
    count = {1};
    field.required("from", from, "A pile, or several in order.");
    field.optional("of", of, "Whose piles. Default: those of the unit in `to`, or else of `self`.",
                   field.scope().with_target(false));
    field.optional("top", top, "Only so many from the top of each are candidates. Default: all.");
    field.optional("where", where, "Keeps the candidates, each as `card`, for which this holds.", candidate);
    field.optional("lowest", lowest, "Picks those for which this is lowest.", candidate);
    field.optional("highest", highest, "Picks those for which this is highest.", candidate);
    field.optional("random", random, "Picks at random, each card at most once.");
    field.optional("count", count, "How many. Default: 1, which without a ranking is the topmost.");
    field.check(int{field.has("lowest")} + int{field.has("highest")} + int{random} <= 1, "",
                "give only one of 'lowest', 'highest' and 'random'");
    field.check(field.scope().dice || !of || !of->draws_lots(), "of",
                "this rolls dice, which is not allowed here: looking at a battle must not change it");
  }
};

/// Where a `cast` action finds its skill: `event`, or the first of some cards.
struct SkillSource {
  bool is_event = false;
  CardSelector cards;
};

}  // namespace riposte
