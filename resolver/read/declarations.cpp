#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/read/expansion.hpp"
#include "resolver/read/reading.hpp"

namespace riposte::reader {
namespace {

constexpr auto kUnitBuiltins = std::to_array<std::string_view>({"hp", "shield", "level", "base"});

/// It takes from each definition only what others need to be read. Faults in the rest are found when it is read itself.
class Declarations {
 public:
  Declarations(const Input& input, const Expansion& expansion, Ruleset& rules)
      : input_(input), expansion_(expansion), rules_(rules), names_(rules.vocabulary) {}

  void declare() {
    names_.attributes.add("max_hp");
    names_.attributes.add("speed");
    for (const std::string_view state : kBuiltinStates) names_.states.add(state);
    declare("attributes", names_.attributes, rules_.attributes, &Declarations::admits_unit_number);
    declare("resources", names_.resources, rules_.resources, &Declarations::admits_new_unit_number);
    declare("variables", names_.variables, rules_.variables, &Declarations::admits_new_unit_number);
    declare("states", names_.states, rules_.states, &Declarations::admits_state);
    declare("piles", names_.piles, rules_.piles, &Declarations::admits_pile);
    declare("constants", names_.constants, rules_.constants, &Declarations::admits_shorthand);
    declare("formulas", names_.formulas, rules_.formulas, &Declarations::admits_shorthand);
    declare("tables", names_.tables, rules_.tables, &Declarations::admits_shorthand);
    declare("damage_types", names_.damage_types, rules_.damage_types);
    declare("action_lists", names_.action_lists, rules_.action_lists);
    declare("skills", names_.skills, rules_.skills);
    declare("buffs", names_.buffs, rules_.buffs);
    declare("items", names_.items, rules_.items);
    declare("templates", names_.templates, rules_.templates);
    declare("behaviours", names_.behaviours, rules_.behaviours);
    declare("loot", names_.loot, rules_.loot);
    declare("terrains", names_.terrains, rules_.terrains);
    declare("encounters", names_.encounters, rules_.encounters);
    take_shorthand();
    take_inner_names();
    take_skill_fields();
  }

 private:
  /// Says whether the entry can be declared, even if it has a fault.
  using Check = bool (Declarations::*)(const Input&) const;

  static std::vector<Input> entries(const Input& parent, std::string_view key) {
    const auto section = parent.find(key);
    return section && section->json().is_object() ? section->entries() : std::vector<Input>{};
  }

  template <class Item>
  void declare(std::string_view key, NameTable& table, Section<Item>& section, Check check = nullptr) {
    for (const Input& entry : entries(input_, key)) {
      if (check == nullptr) entry.check_id(entry.key());
      if (check == nullptr || (this->*check)(entry)) table.add(entry.key());
    }
    section.key = key;
    section.names = &table;
    section.resize(table.size());
    for (std::size_t i = 0; i < table.size(); ++i) section[i].id = rules_.symbols.intern(table.names()[i]);
  }

  static bool has_room(const Input& entry, std::size_t count, std::size_t limit, std::string_view kind) {
    if (count >= limit) entry.fail(fmt::format("too many: the limit is {} {}", limit, kind));
    return count < limit;
  }

  bool admits_unit_number(const Input& entry) const {
    check_identifier(entry, entry.key());
    if (std::ranges::count(kUnitBuiltins, entry.key()) > 0) {
      entry.fail(fmt::format("{} is built in; choose another name{}", quote(entry.key()),
                             entry.key() == "hp" ? ", or set 'max_hp'" : ""));
    }
    const std::size_t count = names_.attributes.size() + names_.resources.size() + names_.variables.size();
    return names_.attributes.find(entry.key()) ||
           has_room(entry, count, limits::kAttributes, "attributes, resources and variables");
  }

  bool admits_new_unit_number(const Input& entry) const {
    if (names_.attributes.find(entry.key())) entry.fail(fmt::format("{} is an attribute already", quote(entry.key())));
    if (names_.resources.find(entry.key())) entry.fail(fmt::format("{} is a resource already", quote(entry.key())));
    return admits_unit_number(entry);
  }

  bool admits_state(const Input& entry) const {
    entry.check_id(entry.key());
    return names_.states.find(entry.key()) || has_room(entry, names_.states.size(), limits::kStates, "states");
  }

  bool admits_pile(const Input& entry) const {
    check_identifier(entry, entry.key());
    if (entry.key() == "card" || entry.key() == "event")
      entry.fail(fmt::format("{} is built in; choose another name", quote(entry.key())));
    return has_room(entry, names_.piles.size(), limits::kPiles, "piles");
  }

  bool admits_shorthand(const Input& entry) const {
    check_identifier(entry, entry.key());
    check_own_word(entry, entry.key());
    if (names_.constants.find(entry.key()) || names_.formulas.find(entry.key())) {
      entry.fail(fmt::format("{} is a constant or a formula already", quote(entry.key())));
    }
    return true;
  }

  static void take_text(const Json& json, NamedFormula& named) {
    const Json* text = json.is_object() ? json.find("formula") : &json;
    named.faulty = text == nullptr || text->text().empty();
    if (text != nullptr) named.text = text->text();
    if (const Json* parameters = json.find("parameters")) {
      for (const Json& parameter : parameters->children()) named.parameters.push_back(parameter.text());
    }
  }

  void take_shorthand() {
    for (const Input& entry : entries(input_, "constants"))
      take_text(entry.json(), rules_.constants[*names_.constants.find(entry.key())]);
    for (const Input& entry : entries(input_, "formulas"))
      take_text(entry.json(), rules_.formulas[*names_.formulas.find(entry.key())]);
    for (const Constant& constant : rules_.constants) names_.constant_texts.push_back(&constant);
    for (const FormulaRule& formula : rules_.formulas) names_.formula_texts.push_back(&formula);
    for (const TableRule& table : rules_.tables) names_.table_contents.push_back(&table);
  }

  void take_inner_names() {
    for (const Input& type : entries(input_, "damage_types")) {
      for (const Json& stage : type.json().children()) {
        if (const Json* name = stage.find("name")) names_.stages.add(name->text());
      }
    }
    for (const Input& buff : expansion_.definitions("buffs")) {
      names_.buffs_give_tags |= buff.has("gives_tags");
      for (const Input& value : entries(buff, "values")) {
        Buff& declared = rules_.buffs[*names_.buffs.find(buff.key())];
        declared.values.names.add(value.key());
        declared.value_names.push_back(names_.buff_values.add(value.key()));
      }
    }
    for (const std::string_view variable : names_.variables.names()) {
      const Json* holder = input_.json().at("variables").at(variable).find("on");
      names_.variable_is_battles.push_back(holder != nullptr && holder->text() == "battle");
    }
  }

  /// The first skill that has a field decides whether it is text or a number.
  void take_skill_fields() {
    for (const Input& skill : entries(input_, "skills")) {
      for (const Input& field : entries(skill, "fields")) {
        if (names_.skill_fields.find(field.key()) ||
            !has_room(field, names_.skill_fields.size(), limits::kSkillFields, "names of skill fields"))
          continue;
        names_.skill_fields.add(field.key());
        rules_.field_names.push_back(rules_.symbols.intern(field.key()));
        names_.skill_field_is_text.push_back(field.json().is_string());
      }
    }
  }

  const Input& input_;
  const Expansion& expansion_;
  Ruleset& rules_;
  Vocabulary& names_;
};

}  // namespace

void declare_all(const Input& input, const Expansion& expansion, Ruleset& rules) {
  Declarations{input, expansion, rules}.declare();
}

}  // namespace riposte::reader
