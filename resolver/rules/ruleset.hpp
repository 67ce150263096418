#pragma once

#include "resolver/core/revision.hpp"
#include "resolver/rules/action_list.hpp"
#include "resolver/rules/attribute.hpp"
#include "resolver/rules/battle_rules.hpp"
#include "resolver/rules/damage_type.hpp"
#include "resolver/rules/shorthand.hpp"
#include "resolver/rules/unit.hpp"

namespace riposte {

/// The definitions under one key of a ruleset, in the order of `names`. All are in place before
/// any is read, so they can point to each other.
template <class Item>
struct Section : std::vector<Item> {
  std::string_view key;
  const NameTable* names = nullptr;

  using std::vector<Item>::operator[];
  template <class Id>
    requires std::is_enum_v<Id>
  const Item& operator[](Id id) const {
    return (*this)[index_of(id)];
  }
};

/// The sections whose definitions may have `extends`.
inline constexpr auto kExtendedSections = std::to_array<std::string_view>({"skills", "buffs", "items", "templates"});
template <class Entry>
inline constexpr bool kExtends = std::is_same_v<Entry, Skill> || std::is_same_v<Entry, Buff> ||
                                 std::is_same_v<Entry, Item> || std::is_same_v<Entry, UnitSpec>;

/// Only the commands read files, and they merge them before this is read.
struct Includes {};

/// A game's rules, compiled. Nothing changes it once it is read.
struct Ruleset {
  static constexpr std::string_view kName = "ruleset";
  static constexpr std::string_view kDoc = "A game's combat, as one document.";

  Ruleset() = default;
  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;
  ~Ruleset() = default;

  Symbols symbols;
  Vocabulary vocabulary;

  Ledger ledger;

  Section<Constant> constants;
  Section<TableRule> tables;
  Section<FormulaRule> formulas;
  Section<Variable> variables;
  Section<State> states;
  Section<Attribute> attributes;
  Section<Resource> resources;
  Section<Pile> piles;
  Section<DamageType> damage_types;
  Section<NamedActions> action_lists;
  Section<Skill> skills;
  Section<Buff> buffs;
  Section<Item> items;
  Section<UnitSpec> templates;
  Section<Behaviour> behaviours;
  Section<LootTable> loot;
  Section<Terrain> terrains;
  Section<Encounter> encounters;
  BattleRules battle;

  /// By symbol: the skill or buff of that id, or null.
  IdVector<Symbol, const Skill*> skill_named;
  IdVector<Symbol, const Buff*> buff_named;
  IdVector<FieldId, Symbol> field_names;
  /// `max_hp` and the resources' maxima, each after those that it depends on.
  std::vector<Quantity> caps;
  /// The events that can move a cap with no change to a modifier, and whether it can move with no event either.
  EventMask cap_movers;
  bool caps_move_unseen = false;
  /// That of the formulas of all of a unit's quantities, without its modifiers.
  std::int64_t quantities_work = 0;
  /// Those that, modifiers aside, depend only on a unit's level and what it is given, each after those that it reads.
  std::vector<AttributeId> plain_attributes;
  /// In bytes, of those that a list in the log can hold.
  std::size_t longest_id = 0;
  States stunning = States::kStun;
  Steering steering;
  States rooting = States::kNone;
  bool has_timing = false;
  bool has_min_ranges = false;
  bool has_rewards = false;
  bool has_cut_ins = false;
  bool has_bound_buffs = false;
  /// Turns go in a sorted order, and have no cut-ins, cards or skills that take time.
  bool has_plain_turns = false;
  /// Damage feeds no threat, and kills at once.
  bool has_plain_hits = false;

  void describe(auto& field) {
    std::int32_t format = 0;
    std::string_view schema;
    Tags unread;
    field.required("format", whole(format, kRulesFormat, kRulesFormat), "The version of this format.");
    field.optional("$schema", schema, "For editors. It is not read.");
    field.optional("include", Includes{},
                   "Files with more of these keys, for [the commands](writing.md#several-files) to merge in.");
    field.optional("tables", tables, "By name. A formula looks one up as `NAME(key)` or `NAME(row, column)`.");
    field.optional("constants", constants, "By name: numbers, or text in single quotes, that formulas read as `NAME`.");
    field.optional("formulas", formulas, "By name. A formula uses one as `NAME` or `NAME(arguments)`.");
    field.optional("variables", variables, "By name.");
    field.optional("states", states, "By id: states of your own, beside `stun` and `silence`.");
    field.optional("attributes", attributes, "By name.");
    field.optional("resources", resources, "By name.");
    field.optional("piles", piles, "By name: where units keep their [cards](cards.md).");
    field.optional("damage_types", damage_types, "By id: the stages that such damage passes through, in order.");
    field.optional("action_lists", action_lists, "By id: actions that `run` actions share.");
    field.optional("skills", skills, "By id.");
    field.optional("buffs", buffs, "By id.");
    field.optional("items", items, "By id.");
    field.optional("behaviours", behaviours, "By id: behaviour trees, for templates to share.");
    field.optional("loot", loot, "By id.");
    field.optional("templates", templates, "By id.");
    field.optional("terrains", terrains, "By id: the kinds of floor that grids can have.");
    field.optional("encounters", encounters, "By id.");
    field.optional("battle", battle, "How rounds run.");
    field.labels(unread);
  }
};

}  // namespace riposte
