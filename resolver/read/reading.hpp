#pragma once

#include <optional>
#include <string>

#include "resolver/read/ruleset_reader.hpp"
#include "resolver/rules/ruleset.hpp"

// Reads JSON into the rules' own types, by their descriptions. There is one `read` for each type of field.
namespace riposte::reader {

class Expansion;

/// What a field is read with.
struct Reading {
  const Ruleset& rules;
  /// The ruleset's own while it is being read; afterwards, a request's.
  Symbols& symbols;
  /// The length of the ruleset's own pointer in its document.
  std::size_t prefix = 0;
  Scope scope;
  /// Null for a request.
  Expansion* expansion = nullptr;

  Reading in(const Scope& inner) const { return {rules, symbols, prefix, inner, expansion}; }
  /// The input itself or, for `$NAME` in an action list, that argument. Null when there is none to read.
  const Input* id_at(const Input& input) const;
  Symbol pointer(const Input& input) const { return symbols.intern(std::string_view{input.pointer()}.substr(prefix)); }
};

void read(const Reading& reading, const Input& input, bool& value);
void read(const Reading& reading, const Input& input, Fixed& value);
void read(const Reading& reading, const Input& input, std::string_view& value);
void read(const Reading& reading, const Input& input, Symbol& value);
void read(const Reading& reading, const Input& input, Identifier& value);
void read(const Reading& reading, const Input& input, WholeField field);
void read(const Reading& reading, const Input& input, WholeFormulaField field);
void read(const Reading& reading, const Input& input, Amount& value);
void read(const Reading& reading, const Input& input, AmountFormula& value);
void read(const Reading& reading, const Input& input, Count& value);
void read(const Reading& reading, const Input& input, Formula& value);
void read(const Reading& reading, const Input& input, Values& value);
void read(const Reading& reading, const Input& input, BuffValue& value);
void read(const Reading& reading, const Input& input, States& value);
void read(const Reading& reading, const Input& input, Who& value);
void read(const Reading& reading, const Input& input, MomentField field);
void read(const Reading& reading, const Input& input, Selector& value);
void read(const Reading& reading, const Input& input, DamageType& value);
void read(const Reading& reading, const Input& input, CountFormula& value);

// action_reader.cpp
void read(const Reading& reading, const Input& input, ActionList& value);
void read(const Reading& reading, const Input& input, NamedActions& value);
inline void read(const Reading& /*reading*/, const Input& /*input*/, ListName /*value*/) {}
inline void read(const Reading& /*reading*/, const Input& /*input*/, ListArguments /*value*/) {}

// ruleset_reader.cpp
void read(const Reading& reading, const Input& input, Includes value);

// entry_reader.cpp
void read(const Reading& reading, const Input& input, Cost& value);
void read(const Reading& reading, const Input& input, SkillFields& value);
void read(const Reading& reading, const Input& input, SkillEntry& value);
void read(const Reading& reading, const Input& input, BuffEntry& value);
void read(const Reading& reading, const Input& input, WideBuffs& value);
void read(const Reading& reading, const Input& input, Equipped& value);
void read(const Reading& reading, const Input& input, TurnOrder& value);
void read(const Reading& reading, const Input& input, Verdict& value);

/// Reports the `resources` and `variables` of a unit or a side that are not such a holder's own.
void check_holdings(const Input& input, const Ruleset& rules, Variable::Holder holder);
void check_unit(const Input& input, const Ruleset& rules, const UnitSpec& spec);

// card_reader.cpp
void read(const Reading& reading, const Input& input, Inputs& value);
void read(const Reading& reading, const Input& input, Mode& value);
void read(const Reading& reading, const Input& input, PileList& value);
void read(const Reading& reading, const Input& input, CardSelector& value);
void read(const Reading& reading, const Input& input, SkillSource& value);
void read(const Reading& reading, const Input& input, CardEntry& value);

/// The place of the input that a selector names as `input.NAME`, if it is of this kind.
std::uint32_t place_of_input(const Reading& reading, const Input& input, InputKind kind);
void check_cards(const Input& input, const Ruleset& rules, const UnitSpec& spec);

// field_reader.cpp
GridCell read_cell(const Input& input);
void read(const Reading& reading, const Input& input, GridCell& value);
void read(const Reading& reading, const Input& input, CellFormula& value);
void read(const Reading& reading, const Input& input, TerrainSymbol& value);
void read(const Reading& reading, const Input& input, Grid& value);
void read(const Reading& reading, const Input& input, Behaviour& value);
void read(const Reading& reading, const Input& input, Encounter& value);
void read(const Reading& reading, const Input& input, EncounterChoice& value);

/// Reports a unit's `at` and `patrol` where they are not on the grid's floor.
void check_cells(Faults& faults, const std::string& pointer, const std::optional<Grid>& grid, const UnitSpec& spec);

// shorthand_reader.cpp
void read(const Reading& reading, const Input& input, Constant& value);
void read(const Reading& reading, const Input& input, FormulaRule& value);
void read(const Reading& reading, const Input& input, FormulaText field);
void read(const Reading& reading, const Input& written, TableRows& value);

/// Whether a formula can read this name, which is the input's value or key. Reports it if not.
bool check_identifier(const Input& input, std::string_view name);

/// Reports a name of the designer's own that would hide `self`, `target` or the like.
void check_own_word(const Input& input, std::string_view name);

/// The place of a declared name, which is the input's value or key. Reports it if there is none.
std::optional<std::size_t> look_up(const Reading& reading, const Input& input, std::string_view name,
                                   std::string_view kind, const NameTable& table);

void refer(const Reading& reading, const Input& input, std::string_view name, AttributeId& value);
void refer(const Reading& reading, const Input& input, std::string_view name, ResourceId& value);
void refer(const Reading& reading, const Input& input, std::string_view name, VariableId& value);
void refer(const Reading& reading, const Input& input, std::string_view name, PileId& value);
void refer(const Reading& reading, const Input& input, std::string_view name, FieldId& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const DamageType*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const Skill*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const Buff*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const Item*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const UnitSpec*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const Behaviour*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const LootTable*& value);
void refer(const Reading& reading, const Input& input, std::string_view name, const Encounter*& value);

template <class Reference>
  requires requires(const Reading& reading, const Input& input, Reference& value) { refer(reading, input, "", value); }
void read(const Reading& reading, const Input& input, Reference& value) {
  const Input* id = reading.id_at(input);
  if (const auto name = id != nullptr ? id->name() : std::nullopt) refer(reading, *id, *name, value);
}

template <class Enum>
void read(const Reading& /*reading*/, const Input& input, ChoiceField<Enum> field) {
  if (const auto index = input.choice("word", field.names)) field.value = static_cast<Enum>(*index);
}

template <class Value>
void read(const Reading& reading, const Input& input, std::optional<Value>& value) {
  read(reading, input, value.emplace());
}

template <class Value>
void read(const Reading& reading, const Input& input, std::shared_ptr<const Value>& shared) {
  auto value = std::make_shared<Value>();
  read(reading, input, *value);
  shared = std::move(value);
}

template <class Item>
void read(const Reading& reading, const Input& input, std::vector<Item>& list) {
  list.clear();
  for (const Input& item : input.items()) read(reading, item, list.emplace_back());
}

template <class Key, class Value>
void read(const Reading& reading, const Input& input, Entries<Key, Value>& entries) {
  for (const Input& entry : input.entries()) {
    Key key = Key::kNone;
    refer(reading, entry, entry.key(), key);
    const auto old = std::ranges::find(entries, key, &std::pair<Key, Value>::first);
    read(reading, entry, old != entries.end() ? old->second : entries.emplace_back(key, Value{}).second);
  }
}

template <class Item>
void read(const Reading& reading, const Input& input, AtMostOne<Item> field) {
  read(reading, input, field.items.emplace_back());
}

template <class Value>
void read(const Reading& reading, const Input& input, GivenValues<Value> field) {
  for (const Input& entry : input.entries()) {
    const auto place =
        field.names != nullptr ? look_up(reading, entry, entry.key(), "buff value", *field.names) : std::nullopt;
    read(reading, entry, field.values.emplace_back(place.value_or(0), Value{}).second);
  }
}

/// The `field` that a description is read through.
class FieldReader {
 public:
  FieldReader(const Reading& reading, const Input& input) : reading_(reading), object_(input) {}

  void required(std::string_view key, auto&& value, std::string_view doc) { required(key, value, doc, scope()); }
  void optional(std::string_view key, auto&& value, std::string_view doc) { optional(key, value, doc, scope()); }
  void required(std::string_view key, auto&& value, std::string_view /*doc*/, const Scope& inner) {
    if (const auto input = object_.required(key)) read(reading_.in(inner), *input, value);
  }
  void optional(std::string_view key, auto&& value, std::string_view /*doc*/, const Scope& inner) {
    if (const auto input = object_.optional(key)) read(reading_.in(inner), *input, value);
  }
  void labels(Tags& tags);

  const Scope& scope() const { return reading_.scope; }
  Symbol pointer() const { return reading_.pointer(object_.input()); }
  bool has(std::string_view key) const { return object_.input().has(key); }
  /// An empty key blames the whole object.
  void check(bool holds, std::string_view key, std::string_view message) const;

  InputObject& object() { return object_; }
  /// Reports the keys that were not asked for.
  void finish();

 private:
  const Reading& reading_;
  InputObject object_;
};

template <class Described>
void read_object(const Reading& reading, const Input& input, Described& value) {
  FieldReader field{reading, input};
  value.describe(field);
  field.finish();
}

template <class Described>
  requires requires { Described::kDoc; }
void read(const Reading& reading, const Input& input, Described& value) {
  read_object(reading, input, value);
}

/// Puts every definition in place, by its key, so that any can refer to any.
void declare_all(const Input& input, const Expansion& expansion, Ruleset& rules);

/// With faults the rules can't be played, but a request's units can still be checked against their names.
std::shared_ptr<const Ruleset> read_rules_despite_faults(const Input& input);

std::shared_ptr<const CompiledRuleset> seal(std::shared_ptr<const Ruleset> rules, Json document);

}  // namespace riposte::reader
