#pragma once

#include "resolver/core/revision.hpp"
#include "resolver/rules/attribute.hpp"
#include "resolver/rules/damage_type.hpp"
#include "resolver/rules/unit.hpp"

namespace riposte {

struct BattleRules {
  static constexpr std::string_view kName = "battle";
  static constexpr std::string_view kDoc = "How rounds run and how the battle ends.";

  std::optional<Formula> order;
  std::int32_t max_rounds = 100;
  std::int32_t max_chain = 1'000;

  void describe(auto& field) {
    field.optional("order", order, "Units act from the highest down. Default: `self.speed`.",
                   field.scope().without_dice());
    field.optional("max_rounds", whole(max_rounds, 1, limits::kRounds),
                   "After this many rounds it is a draw. Default: 100.");
    field.optional("max_chain", whole(max_chain, 0, limits::kChain),
                   "The most reactions under one queued step. Default: 1,000.");
  }
};

/// The definitions under one key of a ruleset, in the order of `names`. All are in place before
/// any is read, so they can point to each other.
template <class Item>
struct Section : std::vector<Item> {
  const NameTable* names = nullptr;

  using std::vector<Item>::operator[];
  template <class Id>
    requires std::is_enum_v<Id>
  const Item& operator[](Id id) const {
    return (*this)[index_of(id)];
  }
};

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

  Section<Attribute> attributes;
  Section<Resource> resources;
  Section<DamageType> damage_types;
  Section<Skill> skills;
  Section<Buff> buffs;
  Section<Item> items;
  Section<UnitSpec> templates;
  BattleRules battle;

  /// By symbol: the skill or buff of that id, or null.
  IdVector<Symbol, const Skill*> skill_named;
  IdVector<Symbol, const Buff*> buff_named;
  /// `max_hp` and the resources' maxima, each after those that it depends on.
  std::vector<Quantity> caps;
  /// Some cap can change without a change to a modifier.
  bool live_caps = false;

  void describe(auto& field) {
    std::int32_t format = 0;
    std::string_view schema;
    Tags unread;
    field.required("format", whole(format, kRulesFormat, kRulesFormat), "The version of this format.");
    field.optional("$schema", schema, "For editors. It is not read.");
    field.optional("attributes", attributes, "By name.");
    field.optional("resources", resources, "By name.");
    field.optional("damage_types", damage_types, "By id: the stages that such damage passes through, in order.");
    field.optional("skills", skills, "By id.");
    field.optional("buffs", buffs, "By id.");
    field.optional("items", items, "By id.");
    field.optional("templates", templates, "By id.");
    field.optional("battle", battle, "How rounds run.");
    field.labels(unread);
  }
};

}  // namespace riposte
