#pragma once

#include <vector>

#include "resolver/log/event.hpp"
#include "resolver/rules/skill.hpp"

namespace riposte {

/// An instance of a skill. It stays readable once it is gone.
struct Card {
  const Skill* skill = nullptr;
  std::int32_t rank = 1;
  UnitId holder = UnitId::kNone;
  /// None while it is played, and once it is gone.
  PileId pile = PileId::kNone;
  /// Those that have been given a number of its own.
  std::vector<std::pair<FieldId, Fixed>> fields;

  Fixed field(FieldId id) const {
    const auto own = std::ranges::find(fields, id, &std::pair<FieldId, Fixed>::first);
    return own != fields.end() ? own->second : skill->fields[index_of(id)];
  }
};

/// All of it stays empty under rules with no piles.
struct Cards {
  struct Played {
    CardId card = CardId::kNone;
    PileId goes_to = PileId::kNone;
    Seq cause = 0;
  };

  /// By unit and then by pile, each from its top.
  struct Piles : std::vector<std::vector<CardId>> {
    /// Tells a forecast that a step can't have depended on a hidden pile. Piles may share a bit.
    std::uint64_t looked_at = 0;

    std::vector<CardId>& operator[](std::size_t place) {
      looked_at |= std::uint64_t{1} << place % 64;
      return data()[place];
    }
    const std::vector<CardId>& operator[](std::size_t place) const { return data()[place]; }
  };

  std::vector<Card> all;
  Piles piles;
  /// The card whose step is under way, unless an action has moved it.
  Played in_play;

  Card& operator[](CardId id) { return all[index_of(id) - 1]; }
  const Card& operator[](CardId id) const { return all[index_of(id) - 1]; }
};

/// A card as events and formulas hold it.
constexpr Fixed number_of(CardId card) { return Fixed::from_whole(static_cast<std::int64_t>(card)); }
constexpr CardId card_numbered(Fixed number) { return static_cast<CardId>(number.whole()); }

}  // namespace riposte
