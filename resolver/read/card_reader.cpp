#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/read/reading.hpp"

// Cards, their selectors, and the inputs that pick them and other things.
namespace riposte::reader {
namespace {

/// A view of the mode's name in the document, which outlives the reading.
std::string_view name_of_mode(const Json& mode) {
  const Json* name = mode.is_object() ? mode.find("mode") : &mode;
  return name != nullptr ? std::string_view{name->text()} : "";
}

void list_modes(const Input& modes, InputName& name) {
  if (modes.json().is_array() && modes.json().children().empty()) modes.fail("give at least one mode");
  if (modes.json().children().size() > limits::kModes)
    return modes.fail(fmt::format("too many: the limit is {} modes", limits::kModes));
  for (const Json& mode : modes.json().children()) {
    if (std::ranges::count(name.modes.words, name_of_mode(mode)) > 0)
      modes.fail(fmt::format("two modes are named {}", quote(name_of_mode(mode))));
    name.modes.words.push_back(name_of_mode(mode));
  }
}

}  // namespace

void read(const Reading& reading, const Input& input, Inputs& value) {
  if (reading.scope.inputs != nullptr) value.names = *reading.scope.inputs;
  value.outer_count = value.names.size();
  for (const Input& entry : input.entries()) {
    if (value.rules.size() == limits::kInputs)
      return entry.fail(fmt::format("too many: the limit is {} inputs", limits::kInputs));
    check_identifier(entry, entry.key());
    InputRule& rule = value.rules.emplace_back();
    rule.name = reading.symbols.intern(entry.key());
    read(reading, entry, rule);
    InputName& name = value.names.emplace_back(InputName{"input." + entry.key(), rule.kind});
    if (const auto modes = entry.find("modes")) list_modes(*modes, name);
  }
}

void read(const Reading& reading, const Input& input, Mode& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  read(reading, input, value.name);
}

void read(const Reading& reading, const Input& input, PileList& value) {
  for (const Input& item : input.json().is_array() ? input.items() : std::vector{input}) {
    PileId pile = PileId::kNone;
    read(reading, item, pile);
    if (pile != PileId::kNone && std::ranges::count(value, pile) > 0) item.fail("this pile is named twice");
    value.push_back(pile);
  }
}

std::uint32_t place_of_input(const Reading& reading, const Input& input, InputKind kind) {
  const auto place = reading.scope.find_input(input, input.json().text());
  if (place && (*reading.scope.inputs)[*place].kind != kind) {
    input.fail(fmt::format("{} is not an input of {}", quote(input.json().text()), kInputKindNames.at(index_of(kind))));
  }
  return static_cast<std::uint32_t>(place.value_or(0));
}

void read(const Reading& reading, const Input& input, CardSelector& value) {
  using enum CardSelector::Kind;
  if (input.json().is_object()) return read_object(reading, input, value);
  if (!input.json().is_string()) return input.fail_type("cards: a pile's name, 'card', or an object with 'from'");
  const Scope& scope = reading.scope;
  const std::string& name = input.json().text();
  if (name == "card") {
    value.kind = kAtHand;
    if (!scope.card && !scope.skill && !scope.anywhere) input.fail(std::string(kNoCardHere));
  } else if (name == "event.card") {
    value.kind = kOfEvent;
    if (scope.anywhere) return;
    if (scope.event == nullptr) return input.fail(std::string(kNoEventHere));
    if (scope.event->find("card") == nullptr) input.fail(fmt::format("a '{}' event has no card", scope.event->name));
  } else if (name.starts_with("input.")) {
    value.kind = kInput;
    value.input = place_of_input(reading, input, InputKind::kCards);
  } else {
    read(reading, input, value.from);
  }
}

void read(const Reading& reading, const Input& input, SkillSource& value) {
  value.is_event = input.json().text() == "event";
  if (!value.is_event) return read(reading, input, value.cards);
  const Scope& scope = reading.scope;
  if (scope.anywhere) return;
  if (scope.event == nullptr) return input.fail(std::string(kNoEventHere));
  if (scope.event->find("skill") == nullptr) input.fail(fmt::format("a '{}' event has no skill", scope.event->name));
}

void read(const Reading& reading, const Input& input, CardEntry& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  read(reading, input, value.skill);
}

void refer(const Reading& reading, const Input& input, std::string_view name, PileId& value) {
  if (const auto place = look_up(reading, input, name, "pile", reading.rules.vocabulary.piles))
    value = static_cast<PileId>(*place);
}

void refer(const Reading& reading, const Input& input, std::string_view name, FieldId& value) {
  const Vocabulary& names = reading.rules.vocabulary;
  const auto place = look_up(reading, input, name, "skill field", names.skill_fields);
  if (!place) return;
  if (names.skill_field_is_text[*place])
    input.fail(fmt::format("{} is text, and a card has only its own numbers", quote(name)));
  value = static_cast<FieldId>(*place);
}

void check_cards(const Input& input, const Ruleset& rules, const UnitSpec& spec) {
  for (const auto& [pile, entries] : spec.cards) {
    std::int64_t count = 0;
    for (const CardEntry& entry : entries) count += entry.count;
    if (pile == PileId::kNone || count <= rules.piles[pile].size) continue;
    input.faults().add(input.pointer() + "/cards",
                       fmt::format("too many: {} holds at most {} cards",
                                   quote(rules.symbols.text(rules.piles[pile].id)), rules.piles[pile].size));
  }
}

}  // namespace riposte::reader
