#include "resolver/mechanics/cards.hpp"

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"

namespace riposte {
namespace {

Symbol name_of_pile(const Battle& battle, PileId pile) {
  return pile != PileId::kNone ? battle.rules->piles[pile].id : Symbol::kNone;
}

CardId add_card(Battle& battle, Card card) {
  battle.spend_work(work::of(1 + card.fields.size(), work::kKept));
  card.pile = PileId::kNone;
  battle.cards.all.push_back(std::move(card));
  return static_cast<CardId>(battle.cards.all.size());
}

bool has_room_for_a_card(const Battle& battle) { return battle.cards.all.size() < limits::kCards; }

std::size_t room_in(Battle& battle, UnitId holder, PileId pile) {
  return pile != PileId::kNone ? battle.rules->piles[pile].size - battle.pile(holder, pile).size() : 0;
}

/// Gives the pile that it was in.
PileId lift_card(Battle& battle, CardId id) {
  Card& card = battle.cards[id];
  if (battle.cards.in_play.card == id) battle.cards.in_play = {};
  if (card.pile != PileId::kNone) {
    std::vector<CardId>& cards = battle.pile(card.holder, card.pile);
    battle.spend_work(work::kAction + work::of_scan(cards.size()));
    std::erase(cards, id);
  }
  return std::exchange(card.pile, PileId::kNone);
}

/// Gives its position, from 1; or 0 if it has found no room.
std::int64_t lay_card(Battle& battle, CardId id, CardPlace place) {
  if (place.pile != PileId::kNone && room_in(battle, place.holder, place.pile) == 0)
    place = {place.holder, battle.rules->piles[place.pile].overflow};
  battle.cards[id].holder = place.holder;
  if (room_in(battle, place.holder, place.pile) == 0) return 0;
  std::vector<CardId>& cards = battle.pile(place.holder, place.pile);
  battle.spend_work(work::of_scan(cards.size()));
  std::int64_t above = place.end == PileEnd::kTop ? 0 : std::ssize(cards);
  if (place.end == PileEnd::kRandom) above = battle.dice.below(above + 1);
  cards.insert(cards.begin() + above, id);
  battle.cards[id].pile = place.pile;
  return above + 1;
}

/// The event is about the card's skill, and not the one that acts.
Event& begin_card_event(Battle& battle, EventType type, const Context& context, CardId id) {
  const Card& card = battle.cards[id];
  Event& event = begin_event(battle, type, context);
  event.target = card.holder;
  event.names[Event::kSkill] = card.skill->id;
  event.names[Event::kBuff] = Symbol::kNone;
  event.numbers[Event::kCard] = number_of(id);
  if (type != EventType::kCardMoved) event.numbers[Event::kRank] = Fixed::from_whole(card.rank);
  return event;
}

void log_arrival(Battle& battle, EventType type, const Context& context, CardId id, PileId from,
                 std::int64_t position) {
  Event& event = begin_card_event(battle, type, context, id);
  event.names[Event::kOtherWord] = name_of_pile(battle, from);
  event.names[Event::kWord] = name_of_pile(battle, battle.cards[id].pile);
  event.numbers[Event::kPosition] = Fixed::from_whole(position);
  settle_caps(battle, publish(battle));
}

}  // namespace

void deal_cards(Battle& battle, UnitId unit) {
  for (const auto& [pile, entries] : battle.units[unit].spec->cards) {
    for (const CardEntry& entry : entries) {
      for (std::int32_t i = 0; i < entry.count; ++i) {
        if (!has_room_for_a_card(battle)) return warn(battle, word("card_limit"), Symbol::kNone);
        lay_card(battle, add_card(battle, {.skill = entry.skill, .rank = entry.rank, .fields = entry.fields}),
                 {unit, pile});
      }
    }
  }
  ++battle.cache.unlogged_changes;
}

void shuffle_starting_piles(Battle& battle, Seq cause, UnitId unit) {
  for (const auto& [pile, entries] : battle.units[unit].spec->cards) {
    if (battle.rules->piles[pile].shuffled) shuffle_pile(battle, Context::of(unit, cause), unit, pile);
  }
}

CardId create_card(Battle& battle, const Context& context, Card model, const CardPlace& place, Symbol pointer) {
  if (!has_room_for_a_card(battle)) {
    warn(battle, word("card_limit"), pointer);
    return CardId::kNone;
  }
  // Each of its own numbers is logged, so that the log alone has the whole card.
  const auto fields = std::exchange(model.fields, {});
  const CardId id = add_card(battle, std::move(model));
  log_arrival(battle, EventType::kCardCreated, context, id, PileId::kNone, lay_card(battle, id, place));
  for (const auto& [field, value] : fields) change_card(battle, context, id, field, value);
  return id;
}

bool move_card(Battle& battle, const Context& context, CardId id, const CardPlace& place) {
  if (battle.cards[id].pile == PileId::kNone && battle.cards.in_play.card != id) return false;
  PileId from = lift_card(battle, id);
  if (place.holder != battle.cards[id].holder && from != PileId::kNone)
    log_arrival(battle, EventType::kCardMoved, context, id, std::exchange(from, PileId::kNone), 0);
  const std::int64_t position = lay_card(battle, id, place);
  if (from != PileId::kNone || position > 0) log_arrival(battle, EventType::kCardMoved, context, id, from, position);
  return true;
}

void shuffle_pile(Battle& battle, const Context& context, UnitId holder, PileId pile, PileId from) {
  std::vector<CardId>& cards = battle.pile(holder, pile);
  if (from == pile) from = PileId::kNone;
  if (from != PileId::kNone) {
    std::vector<CardId>& source = battle.pile(holder, from);
    const auto end =
        source.begin() + static_cast<std::ptrdiff_t>(std::min(source.size(), room_in(battle, holder, pile)));
    battle.spend_work(work::of(source.size()));
    cards.insert(cards.end(), source.begin(), end);
    source.erase(source.begin(), end);
  }
  for (const CardId id : cards) battle.cards[id].pile = pile;
  battle.spend_work(work::of(cards.size(), work::kEntry));
  battle.dice.shuffle(cards, cards.size());
  Event& event = begin_event(battle, EventType::kShuffle, context);
  event.target = holder;
  event.names[Event::kWord] = name_of_pile(battle, pile);
  event.names[Event::kOtherWord] = name_of_pile(battle, from);
  for (const CardId id : cards) add_detail(battle, event, {.amount = number_of(id)});
  settle_caps(battle, publish(battle));
}

CardId top_card(Battle& battle, const Context& context, UnitId holder, PileId pile) {
  const PileId refill = battle.rules->piles[pile].refill;
  if (battle.pile(holder, pile).empty() && refill != PileId::kNone && !battle.pile(holder, refill).empty())
    shuffle_pile(battle, context, holder, pile, refill);
  return battle.pile(holder, pile).empty() ? CardId::kNone : battle.pile(holder, pile).front();
}

void change_card(Battle& battle, const Context& context, CardId id, FieldId field, Fixed value) {
  Card& card = battle.cards[id];
  battle.spend_work(work::kKept + work::of_scan(card.fields.size()));
  if (field == FieldId::kNone) {
    card.rank = static_cast<std::int32_t>(value.whole());
  } else {
    std::erase_if(card.fields, [&](const auto& own) { return own.first == field; });
    card.fields.emplace_back(field, value);
  }
  Event& event = begin_card_event(battle, EventType::kCardChanged, context, id);
  event.names[Event::kWord] = field != FieldId::kNone ? battle.rules->field_names[field] : Symbol::kNone;
  event.numbers[Event::kValue] = field != FieldId::kNone ? value : Event::kNoValue;
  settle_caps(battle, publish(battle));
}

void play_card(Battle& battle, const Context& context) {
  const Card& card = battle.cards[context.card];
  const PileId goes_to =
      card.skill->played_to != PileId::kNone ? card.skill->played_to : battle.rules->piles[card.pile].played_to;
  move_card(battle, context, context.card, {card.holder});
  battle.cards.in_play = {context.card, goes_to, context.cause};
  battle.stack.idle = false;
}

[[gnu::noinline]] void put_away_card(Battle& battle) {
  const Cards::Played played = battle.cards.in_play;
  const UnitId holder = battle.cards[played.card].holder;
  move_card(battle, Context::of(holder, played.cause), played.card, {holder, played.goes_to});
}

Fixed fact_of(Battle& battle, const Context& context, CardId id, CardFact fact, std::uint32_t index) {
  const Card none{.skill = context.skill, .rank = context.rank};
  const Card& card = id != CardId::kNone ? battle.cards[id] : none;
  if (card.skill == nullptr) return kZero;
  switch (fact) {
    case CardFact::kId: return number_of(id);
    case CardFact::kField:
      battle.spend_work(work::of_scan(card.fields.size()));
      return card.field(static_cast<FieldId>(index));
    case CardFact::kRank: return Fixed::from_whole(card.rank);
    case CardFact::kSkill: return as_operand(card.skill->id);
    case CardFact::kPile: return as_operand(name_of_pile(battle, card.pile));
    default: return Fixed::from_bool(has_tag(battle, card.skill->tags, static_cast<Symbol>(index)));
  }
}

std::span<const KnownSkill> cards_and_skills(Battle& battle, UnitId unit) {
  std::vector<KnownSkill>& choices = battle.scratch.choices;
  choices.clear();
  for (std::size_t i = 0; i < battle.rules->piles.size(); ++i) {
    if (!battle.rules->piles[i].playable) continue;
    for (const CardId id : battle.pile(unit, static_cast<PileId>(i)))
      choices.push_back({.skill = battle.cards[id].skill, .rank = battle.cards[id].rank, .card = id});
  }
  choices.insert(choices.end(), battle.units[unit].skills.begin(), battle.units[unit].skills.end());
  battle.spend_work(work::of(choices.size() + battle.rules->piles.size()));
  return choices;
}

}  // namespace riposte
