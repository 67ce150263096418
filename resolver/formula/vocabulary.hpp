#pragma once

#include <string>
#include <utility>
#include <vector>

#include "resolver/core/symbols.hpp"
#include "resolver/formula/formula.hpp"
#include "resolver/formula/table.hpp"
#include "resolver/json/faults.hpp"

namespace riposte {

/// Text that is compiled anew wherever it is used, so that it reads the names of that place.
struct NamedFormula {
  std::vector<std::string> parameters;
  std::string text;
  /// It has been reported, so its uses need not be.
  bool faulty = false;
};

/// Every name that a ruleset declares.
struct Vocabulary {
  NameTable attributes;
  NameTable resources;
  NameTable variables;
  NameTable states;
  NameTable piles;
  NameTable damage_types;
  /// Those of all damage types.
  NameTable stages;
  NameTable skills;
  /// Those of all skills.
  NameTable skill_fields;
  NameTable buffs;
  /// Those of all buffs.
  NameTable buff_values;
  NameTable items;
  NameTable templates;
  NameTable behaviours;
  NameTable loot;
  NameTable terrains;
  NameTable encounters;
  NameTable action_lists;
  NameTable constants;
  NameTable formulas;
  NameTable tables;

  /// Each in the order of its names above.
  std::vector<bool> variable_is_battles;
  std::vector<bool> skill_field_is_text;
  std::vector<const NamedFormula*> constant_texts;
  std::vector<const NamedFormula*> formula_texts;
  std::vector<const Table*> table_contents;

  /// If none does, a unit's tags change only with its form.
  bool buffs_give_tags = false;

  /// Whether a summon or a wave's unit could have this id: `TEMPLATE#N`.
  bool names_newcomer(std::string_view id) const {
    const std::size_t mark = id.find_last_not_of("0123456789");
    return mark < id.size() - 1 && id[mark] == '#' && templates.find(id.substr(0, mark));
  }

  static Quantity final_of(AttributeId attribute) { return static_cast<Quantity>(attribute); }
  Quantity base_of(AttributeId attribute) const {
    return static_cast<Quantity>(attributes.size() + index_of(attribute));
  }
  Quantity max_of(ResourceId resource) const {
    return static_cast<Quantity>(2 * attributes.size() + index_of(resource));
  }
  std::size_t quantity_count() const { return 2 * attributes.size() + resources.size(); }
};

/// A declared name: its table, and its place there. With no table, the ruleset itself.
using Declared = std::pair<const NameTable*, std::size_t>;

/// One of the `fields` of a skill, or of the `values` of a buff, that has a parent.
struct HeirsName {
  Declared heir;
  Declared name;
  /// Where it is written, which may be in an ancestor.
  std::string pointer;
  /// The parent's id, if the parent lacks the name.
  std::string missing_from;
};

/// What reading a ruleset keeps count of.
struct Ledger {
  /// The definition being read.
  Declared reader{};
  /// Who refers to what, for finding definitions that nothing reaches.
  std::vector<std::pair<Declared, Declared>> references;
  std::vector<HeirsName> heirs_names;
  /// Characters of named formulas that have been compiled in place.
  std::size_t expanded = 0;
  /// What is legal but probably a mistake, and can be seen only while reading.
  Faults warnings;
  bool reads_paid = false;
  /// Some formula reads an event's `seq` or `depth`, which only a whole log can tell.
  bool reads_whole_log = false;
  /// Something looks at the breakdown of a damage that has passed its stages.
  bool reads_breakdowns = false;
};

}  // namespace riposte
