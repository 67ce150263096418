#include "resolver/api/given_inputs.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

/// By id, since the order of a hidden pile is not the player's to know.
void write_offered_cards(JsonWriter& out, const Battle& battle, std::vector<CardId> cards) {
  const Symbols& symbols = battle.rules->symbols;
  std::ranges::sort(cards);
  for (const CardId id : cards) {
    const Card& card = battle.cards[id];
    out.begin_object().member("card", index_of(id)).member("skill", symbols.text(card.skill->id));
    if (card.rank != 1) out.member("rank", card.rank);
    out.end_object();
  }
}

class InputReader {
 public:
  InputReader(const Battle& battle, const UnitNames& names, const Offer& offer)
      : battle_(battle), names_(names), offer_(offer) {}

  InputValue read(const Input& input) const {
    InputValue value{.is_given = true};
    switch (offer_.rule->kind) {
      case InputKind::kNumber: value.number = Fixed::from_whole(input.whole(offer_.min, offer_.max).value_or(0)); break;
      case InputKind::kMode: value.number = as_operand(mode(input)); break;
      case InputKind::kCell: value.number = cell(input).packed(); break;
      default: picks(input, value);
    }
    return value;
  }

 private:
  Symbol mode(const Input& input) const {
    std::vector<std::string_view> known;
    known.reserve(offer_.modes.size());
    for (const Symbol mode : offer_.modes) known.emplace_back(battle_.rules->symbols.text(mode));
    const auto name = input.name();
    const auto found = std::ranges::find(known, name);
    if (found != known.end()) return offer_.modes[found - known.begin()];
    if (name) input.faults().add_unknown(input.pointer(), "mode", *name, known);
    return Symbol::kNone;
  }

  GridCell cell(const Input& input) const {
    const GridCell cell = reader::read_cell(input);
    if (cell && std::ranges::count(offer_.cells, cell) == 0)
      input.fail(fmt::format("[{}, {}] is not one of this input's 'cells'", cell.x, cell.y));
    return cell;
  }

  /// One alone needs no list.
  void picks(const Input& input, InputValue& value) const {
    const std::int64_t count = input.json().is_array() ? std::ssize(input.json().children()) : 1;
    if (count < offer_.min || count > offer_.max) {
      return input.fail(offer_.min == offer_.max ? fmt::format("pick {}, not {}", offer_.min, count)
                                                 : fmt::format("pick {} to {}, not {}", offer_.min, offer_.max, count));
    }
    for (const Input& item : input.json().is_array() ? input.items() : std::vector{input}) {
      if (offer_.rule->kind == InputKind::kCards) {
        const auto card = static_cast<CardId>(item.whole(1, limits::kCards).value_or(0));
        if (std::ranges::count(offer_.cards, card) == 0) return item.fail("it is not one of this input's 'cards'");
        value.cards.push_back(card);
      } else {
        const auto name = item.name();
        const auto unit = std::ranges::find_if(offer_.units, [&](UnitId id) { return names_[id] == name; });
        if (unit == offer_.units.end()) return item.fail("it is not one of this input's 'units'");
        value.units.push_back(*unit);
      }
    }
    if (!offer_.allows(value)) input.fail("one of them is named twice");
  }

  const Battle& battle_;
  const UnitNames& names_;
  const Offer& offer_;
};

}  // namespace

void write_offers(JsonWriter& out, const Battle& battle, const UnitNames& names, std::span<const Offer> offers) {
  const Symbols& symbols = battle.rules->symbols;
  out.begin_array();
  for (const Offer& offer : offers) {
    const InputKind kind = offer.rule->kind;
    out.begin_object()
        .member("name", symbols.text(offer.rule->name))
        .member("kind", kInputKindNames.at(index_of(kind)));
    if (kind <= InputKind::kCards) out.member("min", offer.min).member("max", offer.max);
    if (kind != InputKind::kNumber) {
      constexpr auto kListKeys = std::to_array<std::string_view>({"", "units", "cards", "cells", "modes"});
      out.key(kListKeys.at(index_of(kind))).begin_array();
      for (const UnitId unit : offer.units) out.value(names[unit]);
      write_offered_cards(out, battle, offer.cards);
      for (const GridCell cell : offer.cells) write_cell(out, cell);
      for (const Symbol mode : offer.modes) out.value(symbols.text(mode));
      out.end_array();
    }
    out.end_object();
  }
  out.end_array();
}

std::optional<Refusal> read_inputs(Battle& battle, const UnitNames& names, const Option& option, const Json& given,
                                   Answer& answer) {
  if (given.is_null()) return std::nullopt;
  Faults faults;
  InputObject object{Input{given, faults, "/inputs"}};
  for (const Offer& offer : option.inputs) {
    const auto input = object.optional(battle.rules->symbols.text(offer.rule->name));
    answer.inputs.push_back(input ? InputReader{battle, names, offer}.read(*input) : InputValue{});
  }
  object.finish();
  if (faults.count() > 0) return Refusal{.reason = "illegal_input", .fault = faults.list().front()};
  const DryRun dry_run{battle};
  const WorkBudget budget{battle, work::kUnlimited};
  if (option.skill == nullptr || option.inputs.empty() ||
      can_pay_with(battle, option.context, option.inputs, answer.inputs))
    return std::nullopt;
  return Refusal{.reason = "cost", .fault = {"/inputs", "the unit can't pay for these inputs together"}};
}

}  // namespace riposte
