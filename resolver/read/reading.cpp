#include "resolver/read/reading.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/formula/arguments.hpp"
#include "resolver/formula/compile.hpp"

namespace riposte::reader {
namespace {

template <class Item>
void point_at(const Section<Item>& section, std::optional<std::size_t> place, const Item*& value) {
  if (place) value = &section[*place];
}

/// Says whether the text names a unit at all.
bool read_named_unit(const Reading& reading, const Input& input, Who& who) {
  const auto named = std::ranges::find(kNamedUnits, input.json().text(), &NamedUnit::name);
  if (named == kNamedUnits.end()) return false;
  if (auto reason = reading.scope.lacks(named->who)) input.fail(std::move(*reason));
  who = named->who;
  return true;
}

std::vector<std::string_view> unit_names() {
  std::vector<std::string_view> names;
  names.reserve(kNamedUnits.size());
  for (const NamedUnit& named : kNamedUnits) names.push_back(named.name);
  return names;
}

}  // namespace

const Input* Reading::id_at(const Input& input) const {
  const std::string_view text = input.json().text();
  return scope.arguments != nullptr && text.starts_with('$') ? scope.arguments->find(text.substr(1), input).value
                                                             : &input;
}

void read(const Reading& /*reading*/, const Input& input, bool& value) { value = input.boolean().value_or(value); }
void read(const Reading& /*reading*/, const Input& input, Fixed& value) { value = input.number().value_or(value); }
void read(const Reading& /*reading*/, const Input& input, std::string_view& value) {
  value = input.text().value_or(value);
}

void read(const Reading& reading, const Input& input, Symbol& value) {
  const Input* given = reading.id_at(input);
  // An action list that is checked on its own has some id here.
  if (const auto id = (given != nullptr ? *given : input).id()) value = reading.symbols.intern(*id);
}

void read(const Reading& reading, const Input& input, Identifier& value) {
  if (const auto name = input.text(); name && check_identifier(input, *name))
    value.symbol = reading.symbols.intern(*name);
}

void read(const Reading& /*reading*/, const Input& input, WholeField field) {
  if (field.least == field.most && input.json().text() != std::to_string(field.least)) {
    return input.fail_type(std::to_string(field.least));
  }
  field.value = static_cast<std::int32_t>(input.whole(field.least, field.most).value_or(field.value));
}

void read(const Reading& reading, const Input& input, WholeFormulaField field) {
  WholeFormula& whole = field.value = {.value = field.least, .least = field.least};
  if (!input.json().is_string()) return read(reading, input, WholeField{whole.value, field.least, limits::kCount});
  Formula formula;
  read(reading, input, formula);
  whole.value = formula.is_constant() ? whole.bounded(formula.constant) : WholeFormula::kVaries;
  if (!formula.is_constant()) whole.formula = std::make_shared<Formula>(std::move(formula));
}

void read(const Reading& reading, const Input& input, AmountFormula& value) {
  value = {};
  if (input.json().is_string()) return read(reading, input, value.formula);
  Amount amount;
  read(reading, input, amount);
  value = {std::make_shared<Formula>(amount.value), amount.value == kZero};
}

void read(const Reading& /*reading*/, const Input& input, Amount& value) {
  value.value = Fixed::from_whole(input.whole(0, Fixed::kMaxWhole).value_or(1));
}

void read(const Reading& reading, const Input& input, Count& value) {
  value = {};
  if (!input.json().is_number() && !input.json().is_string())
    return input.fail_type(R"(a whole number, a formula or "all")");
  if (input.json().text() != "all") read(reading, input, whole(value, input.json().is_number() ? 1 : 0));
}

void read(const Reading& reading, const Input& input, Formula& value) {
  value = compile_formula(input, reading.scope, reading.rules.vocabulary, reading.symbols);
  if (!value.is_constant()) value.pointer = reading.pointer(input);
}

void read(const Reading& reading, const Input& input, Values& value) {
  const std::vector<Input> entries = input.entries();
  for (const Input& entry : entries) {
    if (entry.key() == "stacks" && &value.names == reading.scope.buff_values)
      entry.fail("'stacks' is built in; choose another name");
    if (&value.names != reading.scope.buff_values) check_own_word(entry, entry.key());
    check_identifier(entry, entry.key());
    value.names.add(entry.key());
  }
  for (const Input& entry : entries) read(reading, entry, value.formulas.emplace_back());
}

void read(const Reading& reading, const Input& input, CountFormula& value) {
  if (input.json().is_number()) input.whole(1, limits::kLongestDuration);
  read(reading, input, value.formula);
}

void read(const Reading& reading, const Input& input, BuffValue& value) {
  const Input* given = reading.id_at(input);
  if (reading.scope.anywhere || given == nullptr) return;
  if (reading.scope.buff_values == nullptr) return input.fail("only a buff's own triggers can set its values");
  if (const auto name = given->text())
    value.index = look_up(reading, *given, *name, "buff value", *reading.scope.buff_values).value_or(0);
}

void read(const Reading& reading, const Input& input, States& value) {
  for (const Input& item : input.items()) {
    const auto name = item.name();
    if (const auto place =
            name ? look_up(reading, item, *name, "state", reading.rules.vocabulary.states) : std::nullopt)
      value = value | state_at(*place);
  }
}

void read(const Reading& reading, const Input& input, Who& value) {
  const auto name = input.text();
  if (name && !read_named_unit(reading, input, value))
    input.faults().add_unknown(input.pointer(), "unit", *name, unit_names());
}

void read(const Reading& /*reading*/, const Input& input, MomentField field) {
  const auto name = input.text();
  if (!name) return;
  const std::vector<NamedMoment> moments = moments_of(field.phase);
  if (const auto found = std::ranges::find(moments, *name, &NamedMoment::name); found != moments.end()) {
    field.value = found->moment;
    return;
  }
  if (field.phase == Phase::kOn && std::ranges::count(event_specs(), *name, &EventSpec::name) > 0) {
    return input.fail(fmt::format("{} events can't be heard", quote(*name)));
  }
  std::vector<std::string_view> known;
  known.reserve(moments.size());
  for (const NamedMoment& moment : moments) known.push_back(moment.name);
  input.faults().add_unknown(input.pointer(), field.phase == Phase::kOn ? "event" : "changeable event", *name, known);
}

void read(const Reading& reading, const Input& input, Selector& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  if (!input.json().is_string())
    return input.fail_type("a selector: a unit's or a pool's name, or an object with 'from'");
  value = {.kind = Selector::Kind::kUnit};
  if (read_named_unit(reading, input, value.who)) return;
  const std::string& name = input.json().text();
  value.kind = Selector::Kind::kOwner;
  if (name == "owner") return;
  if (name.starts_with("input.")) {
    value.kind = Selector::Kind::kInput;
    value.input = place_of_input(reading, input, InputKind::kUnits);
    return;
  }
  if (const auto pool = std::ranges::find(kPoolNames, name); pool != kPoolNames.end()) {
    value = {.kind = Selector::Kind::kPool, .pool = static_cast<Pool>(pool - kPoolNames.begin())};
    return;
  }
  std::vector<std::string_view> known = unit_names();
  known.emplace_back("owner");
  known.insert(known.end(), kPoolNames.begin() + 1, kPoolNames.end());
  input.faults().add_unknown(input.pointer(), "selector", name, known);
}

void read(const Reading& reading, const Input& input, DamageType& value) {
  NameTable earlier;
  Scope scope = reading.scope.with_target();
  scope.earlier_stages = &earlier;
  scope.skill = true;
  for (const Input& item : input.items()) {
    Stage& stage = value.stages.emplace_back();
    read(reading.in(scope), item, stage);
    if (stage.name.symbol == Symbol::kNone) continue;
    const std::string& name = reading.symbols.text(stage.name.symbol);
    if (earlier.find(name)) item.find("name")->fail(fmt::format("an earlier stage is named {} too", quote(name)));
    earlier.add(name);
  }
}

bool check_identifier(const Input& input, std::string_view name) {
  if (is_identifier(name)) return input.check_id(name);
  input.fail(
      fmt::format("formulas must be able to read {}: use letters, digits and '_', with no digit first", quote(name)));
  return false;
}

void check_own_word(const Input& input, std::string_view name) {
  constexpr auto kTaken = std::to_array<std::string_view>(
      {"self", "target", "caster", "event", "buff", "round", "amount", "stage", "true", "false"});
  if (std::ranges::count(kTaken, name) > 0) input.fail(fmt::format("{} is built in; choose another name", quote(name)));
}

std::optional<std::size_t> look_up(const Reading& reading, const Input& input, std::string_view name,
                                   std::string_view kind, const NameTable& table) {
  const auto place = table.find(name);
  if (place) reading.scope.note_use(table, *place);
  if (!place) input.faults().add_unknown(input.pointer(), kind, name, table.names());
  return place;
}

void refer(const Reading& reading, const Input& input, std::string_view name, AttributeId& value) {
  if (const auto place = look_up(reading, input, name, "attribute", reading.rules.vocabulary.attributes))
    value = static_cast<AttributeId>(*place);
}
void refer(const Reading& reading, const Input& input, std::string_view name, ResourceId& value) {
  if (const auto place = look_up(reading, input, name, "resource", reading.rules.vocabulary.resources))
    value = static_cast<ResourceId>(*place);
}
void refer(const Reading& reading, const Input& input, std::string_view name, VariableId& value) {
  if (const auto place = look_up(reading, input, name, "variable", reading.rules.vocabulary.variables))
    value = static_cast<VariableId>(*place);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const DamageType*& value) {
  point_at(reading.rules.damage_types,
           look_up(reading, input, name, "damage type", reading.rules.vocabulary.damage_types), value);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const Skill*& value) {
  point_at(reading.rules.skills, look_up(reading, input, name, "skill", reading.rules.vocabulary.skills), value);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const Buff*& value) {
  point_at(reading.rules.buffs, look_up(reading, input, name, "buff", reading.rules.vocabulary.buffs), value);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const Item*& value) {
  point_at(reading.rules.items, look_up(reading, input, name, "item", reading.rules.vocabulary.items), value);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const UnitSpec*& value) {
  point_at(reading.rules.templates, look_up(reading, input, name, "template", reading.rules.vocabulary.templates),
           value);
}

void refer(const Reading& reading, const Input& input, std::string_view name, const Behaviour*& value) {
  point_at(reading.rules.behaviours, look_up(reading, input, name, "behaviour", reading.rules.vocabulary.behaviours),
           value);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const LootTable*& value) {
  point_at(reading.rules.loot, look_up(reading, input, name, "loot table", reading.rules.vocabulary.loot), value);
}
void refer(const Reading& reading, const Input& input, std::string_view name, const Encounter*& value) {
  point_at(reading.rules.encounters, look_up(reading, input, name, "encounter", reading.rules.vocabulary.encounters),
           value);
}

void FieldReader::labels(Tags& tags) {
  std::string_view unread;
  optional("name", unread, "");
  optional("tags", tags, "");
  object_.optional("meta");
}

void FieldReader::finish() {
  if (const auto description = object_.optional("description")) description->text();
  object_.finish();
}

void FieldReader::check(bool holds, std::string_view key, std::string_view message) const {
  const Input& input = object_.input();
  if (holds || !input.json().is_object()) return;
  input.faults().add(key.empty() ? input.pointer() : pointer_to(input.pointer(), key), std::string(message));
}

}  // namespace riposte::reader
