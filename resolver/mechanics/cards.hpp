#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Gives a unit that is joining the cards that it starts with, with no event.
void deal_cards(Battle& battle, UnitId unit);

/// Shuffles those of its piles that start so.
void shuffle_starting_piles(Battle& battle, Seq cause, UnitId unit);

/// Where a card is to go. With no pile, it is gone.
struct CardPlace {
  UnitId holder = UnitId::kNone;
  PileId pile = PileId::kNone;
  PileEnd end = PileEnd::kBottom;
};

/// A new card like `model`. None, with a warning, past the limit on cards.
CardId create_card(Battle& battle, const Context& context, Card model, const CardPlace& place, Symbol pointer);

/// False, and nothing happens, if the card is gone.
bool move_card(Battle& battle, const Context& context, CardId id, const CardPlace& place);

/// Shuffles a pile, with as many of the cards of `from` as it has room for.
void shuffle_pile(Battle& battle, const Context& context, UnitId holder, PileId pile, PileId from = PileId::kNone);

/// The top card of a pile, which is first refilled if it is empty. None if there is still none.
CardId top_card(Battle& battle, const Context& context, UnitId holder, PileId pile);

/// With no field, sets its rank.
void change_card(Battle& battle, const Context& context, CardId id, FieldId field, Fixed value);

/// Takes the context's card from its pile, until `put_away_card` at the end of the step.
void play_card(Battle& battle, const Context& context);
void put_away_card(Battle& battle);

/// What a formula reads of a card. With none, it reads the context's skill and rank.
Fixed fact_of(Battle& battle, const Context& context, CardId id, CardFact fact, std::uint32_t index);

std::span<const KnownSkill> cards_and_skills(Battle& battle, UnitId unit);

/// What a unit can choose among: the cards that it can play, and then its skills. The next call overwrites it.
inline std::span<const KnownSkill> choices_of(Battle& battle, UnitId unit) {
  return battle.cards.all.empty() ? battle.units[unit].skills : cards_and_skills(battle, unit);
}

}  // namespace riposte
