#include "resolver/api/side_view.hpp"

#include <algorithm>
#include <utility>

#include "resolver/api/public_fields.hpp"
#include "resolver/json/json.hpp"
#include "resolver/rules/ruleset.hpp"

namespace riposte {
namespace {

std::int32_t whole_of(Fixed number) { return static_cast<std::int32_t>(number.whole()); }

/// Says whether that is news.
bool set_own_number(CardView& card, const NamedAmount& field) {
  const auto own = std::ranges::find(card.fields, field.name, &NamedAmount::name);
  if (own != card.fields.end()) return std::exchange(own->amount, field.amount) != field.amount;
  card.fields.push_back(field);
  return true;
}

std::string spoils_for(Side side, const std::string& spoils) {
  if (spoils.empty()) return "";
  Json shown = Json::object();
  const Json all = Json::parse(spoils);
  for (const Json& member : all.children()) {
    const std::string& key = member.key();
    const bool is_of_party = key == "rewards" || key == "survivors";
    if (key == "score" || key == "results" || key == "past_work_limit" || (is_of_party && side == Side::kParty))
      shown.set(key, member);
  }
  return shown.dump();
}

}  // namespace

/// Builds each thing afresh from the parts that may be shown, and never copies one to take parts away.
class SideView::Filter {
 public:
  Filter(SideView& view, const Result& whole, const Ruleset& rules)
      : view_(view), whole_(whole), rules_(rules), log_(view.seen_.log) {}

  void read(const Event& event) {
    using enum PublicFields::Audience;
    const Seq cause = view_.stand_ins_.empty() ? 0 : view_.stand_ins_[event.cause];
    view_.stand_ins_.push_back(cause);
    const PublicFields::Audience audience = public_fields_of(event.type).audience;
    if (audience == kNobody || (audience == kSideOfSource && !is_own(event.source))) return;
    switch (event.type) {
      case EventType::kCardCreated:
      case EventType::kCardMoved: return read_move(event);
      case EventType::kCardChanged: return read_change(event);
      case EventType::kShuffle: return read_shuffle(event);
      default: break;
    }
    Event& shown = show(event);
    // Its stages have the attributes of both units in them.
    if (event.type == EventType::kDamage && is_own(event.source) && is_own(event.target))
      shown.details = copy_details(event);
    if (event.type == EventType::kChosen && card_of(event).in_sight)
      shown.numbers[Event::kCard] = event.numbers[Event::kCard];
  }

  UnitCondition condition_of(const UnitCondition& unit) const {
    UnitCondition shown{.unit = unit.unit,
                        .side = unit.side,
                        .template_id = unit.template_id,
                        .place = unit.place,
                        .owner = unit.owner,
                        .at = unit.at,
                        .level = unit.level,
                        .hp = unit.hp,
                        .max_hp = unit.max_hp,
                        .resources = unit.resources,
                        .buffs = unit.buffs,
                        .variables = unit.variables};
    for (const CardView& card : unit.cards) {
      if (can_see(unit.unit, card.pile)) {
        shown.cards.push_back(card);
        continue;
      }
      if (shown.hidden_cards.empty() || shown.hidden_cards.back().name != card.pile)
        shown.hidden_cards.push_back({card.pile, kZero});
      shown.hidden_cards.back().amount += kOne;
    }
    return shown;
  }

 private:
  bool is_own(UnitId unit) const { return whole_.units[index_of(unit)].state.side == view_.side_; }

  bool can_see(UnitId holder, Symbol pile) const {
    const auto place = rules_.vocabulary.piles.find(whole_.log.names[pile]);
    return place && rules_.piles[*place].is_visible(is_own(holder));
  }

  TrackedCard& card_numbered(Fixed number) { return view_.cards_[whole_of(number)]; }
  TrackedCard& card_of(const Event& event) { return card_numbered(event.numbers[Event::kCard]); }

  /// An event of the view's own, at the moment of the one being read.
  Event& add(EventType type, const Event& moment) {
    Event& added = log_.events.emplace_back(
        Event{.type = type, .round = moment.round, .cause = view_.stand_ins_[moment.cause], .depth = moment.depth});
    for (const EventField& field : spec_of(type).fields) {
      if (field.absent != kZero) added.numbers[field.slot] = field.absent;
    }
    return added;
  }

  /// Adds the public part of the event being read.
  Event& show(const Event& event) {
    using enum EventField::Kind;
    Event& shown = add(event.type, event);
    view_.stand_ins_.back() = log_.events.size() - 1;
    for (const EventField* field : public_fields_of(event.type).fields) {
      switch (field->kind) {
        case kSource: shown.source = event.source; break;
        case kTarget: shown.target = event.target; break;
        case kName: shown.names[field->slot] = event.names[field->slot]; break;
        case kNumber:
        case kFlag:
        case kCell: shown.numbers[field->slot] = event.numbers[field->slot]; break;
        case kViews: shown.details = show_units(event); break;
        default: shown.details = copy_details(event);
      }
    }
    return shown;
  }

  static Slice last_of(const auto& items, std::size_t count) {
    return {static_cast<std::uint32_t>(items.size() - count), static_cast<std::uint32_t>(items.size())};
  }

  Slice copy_details(const Event& event) {
    for (const Detail& detail : whole_.log.details_of(event)) log_.details.push_back(detail);
    return last_of(log_.details, event.details.size());
  }

  Slice show_units(const Event& event) {
    for (const UnitView& unit : whole_.log.views_of(event)) {
      UnitView& shown = log_.views.emplace_back(UnitView{condition_of(unit)});
      shown.row = unit.row;
      shown.slot = unit.slot;
      shown.skills = unit.skills;
      if (is_own(unit.unit)) shown.attributes = unit.attributes;
      for (const CardView& card : unit.cards) view_.cards_[card.card].real = card;
      for (const CardView& card : shown.cards) view_.cards_[card.card] = {card, card, true};
    }
    return last_of(log_.views, event.details.size());
  }

  static void name_card(Event& event, const CardView& card) {
    event.names[Event::kSkill] = card.skill;
    event.numbers[Event::kCard] = Fixed::from_whole(card.card);
  }

  /// For a card that has come into sight: whatever has been its own from the start, or has changed unseen.
  void tell_numbers(TrackedCard& card, const Event& moment) {
    const auto tell = [&](const NamedAmount& field) {
      Event& changed = add(EventType::kCardChanged, moment);
      changed.source = changed.target = moment.target;
      name_card(changed, card.real);
      changed.numbers[Event::kRank] = Fixed::from_whole(card.told.rank = card.real.rank);
      changed.names[Event::kWord] = field.name;
      changed.numbers[Event::kValue] = field.amount;
    };
    for (const NamedAmount& field : card.real.fields) {
      if (set_own_number(card.told, field)) tell(field);
    }
    if (card.told.rank != card.real.rank) tell({Symbol::kNone, Event::kNoValue});
  }

  /// It leaves its pile for none, as its own `cast` has it do.
  bool is_played(const Event& move) const {
    const Event& cause = whole_.log.events[move.cause];
    return move.word() == Symbol::kNone && cause.type == EventType::kCast &&
           cause.numbers[Event::kCard] == move.numbers[Event::kCard];
  }

  void read_move(const Event& event) {
    TrackedCard& card = card_of(event);
    const bool is_new = event.type == EventType::kCardCreated;
    const Symbol into = event.word();
    if (is_new)
      card.real = {whole_of(event.numbers[Event::kCard]), event.skill(), into, whole_of(event.numbers[Event::kRank])};
    const bool was_in_sight = !is_new && (card.in_sight || is_played(event));
    const bool lands_in_sight = can_see(event.target, into);
    card.in_sight = lands_in_sight || (was_in_sight && into == Symbol::kNone);

    Event& shown = show(event);
    if (!was_in_sight && !lands_in_sight) return;
    name_card(shown, card.real);
    if (is_new) shown.numbers[Event::kRank] = Fixed::from_whole(card.told.rank = card.real.rank);
    if (lands_in_sight) shown.numbers[Event::kPosition] = event.numbers[Event::kPosition];
    tell_numbers(card, event);
  }

  void read_change(const Event& event) {
    TrackedCard& card = card_of(event);
    const auto change = [&](CardView& state) {
      state.rank = whole_of(event.numbers[Event::kRank]);
      if (event.word() != Symbol::kNone) set_own_number(state, {event.word(), event.numbers[Event::kValue]});
    };
    change(card.real);
    // Even a blank one would tell how many of some hidden cards an action has picked.
    if (!card.in_sight) return;
    change(card.told);
    show(event);
  }

  /// A `shuffle` has only numbers, so the cards that it brings into sight are first moved there, in their new order.
  void reveal_newcomers(const Event& shuffle) {
    const std::span<const Detail> cards = whole_.log.details_of(shuffle);
    std::int64_t position =
        std::ranges::count_if(cards, [&](const Detail& each) { return card_numbered(each.amount).in_sight; });
    for (const Detail& each : cards) {
      TrackedCard& card = card_numbered(each.amount);
      if (card.in_sight) continue;
      Event& moved = add(EventType::kCardMoved, shuffle);
      moved.source = shuffle.source;
      moved.target = shuffle.target;
      name_card(moved, card.real);
      moved.names[Event::kOtherWord] = shuffle.names[Event::kOtherWord];
      moved.names[Event::kWord] = shuffle.word();
      moved.numbers[Event::kPosition] = Fixed::from_whole(++position);
      tell_numbers(card, shuffle);
    }
  }

  void read_shuffle(const Event& event) {
    const bool in_sight = can_see(event.target, event.word());
    if (in_sight) reveal_newcomers(event);
    for (const Detail& each : whole_.log.details_of(event)) {
      card_numbered(each.amount).in_sight = in_sight;
      log_.details.push_back({.amount = in_sight ? each.amount : kZero});
    }
    show(event).details = last_of(log_.details, event.details.size());
  }

  SideView& view_;
  const Result& whole_;
  const Ruleset& rules_;
  Log& log_;
};

void SideView::catch_up(const Result& whole, const Ruleset& rules) {
  if (seen_.log.unit_ids.size() != whole.log.unit_ids.size()) {
    seen_.log.names = whole.log.names;
    seen_.log.unit_ids = whole.log.unit_ids;
  }
  Filter filter{*this, whole, rules};
  while (stand_ins_.size() < whole.log.events.size()) filter.read(whole.log.events[stand_ins_.size()]);
  seen_.engine = whole.engine;
  seen_.outcome = whole.outcome;
  seen_.reason = whole.reason;
  seen_.rounds = whole.rounds;
  seen_.spoils = spoils_for(side_, whole.spoils);
  seen_.units.clear();
  for (const UnitResult& unit : whole.units) seen_.units.push_back({filter.condition_of(unit.state), unit.tally});
}

Result seen_by(Side side, const Result& whole, const Ruleset& rules) {
  SideView view{side};
  view.catch_up(whole, rules);
  return std::move(view).result();
}

}  // namespace riposte
