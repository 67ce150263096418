#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "resolver/core/revision.hpp"
#include "resolver/log/log.hpp"
#include "resolver/rules/ruleset.hpp"

namespace riposte {

/// How many charges of its skills a unit has used before the battle.
struct ChargesSpent : std::vector<std::pair<const Skill*, std::int32_t>> {};

struct Entrant {
  std::string id;
  Side side = Side::kParty;
  UnitSpec spec;
  ChargesSpent charges_spent;
  /// For a pet.
  UnitId owner = UnitId::kNone;
  /// Its JSON, for a unit of the party when the result lists survivors.
  std::string posted;
};

/// What a side starts with, beside its units.
struct SideSpec {
  Entries<ResourceId, Amount> resources;
  Entries<VariableId, Fixed> variables;
  WideBuffs buffs;
  /// For each choice, if the search plays the side. Otherwise 0.
  std::int32_t playouts = 0;
};

/// Both sides of a battle, bound to their rules. Immutable, so any number of battles can share it.
struct Setup {
  explicit Setup(std::shared_ptr<const Ruleset> ruleset)
      : rules(std::move(ruleset)), symbols(Symbols::extending(rules->symbols)) {}

  std::shared_ptr<const Ruleset> rules;
  Symbols symbols;
  Revision revision;
  /// In the order listed, party first.
  std::vector<Entrant> entrants;
  std::array<SideSpec, 2> sides;
  EncounterChoice chosen;
  /// Without it, the rewards' dice follow from the battle's seed.
  std::optional<std::uint64_t> reward_seed;

  /// Null for none.
  const Encounter* encounter() const {
    return chosen.encounter != nullptr ? chosen.encounter : rules->battle.encounter;
  }
  bool has_search() const { return sides[0].playouts > 0 || sides[1].playouts > 0; }
  bool has_results() const {
    return !rules->battle.results.values.formulas.empty() ||
           (encounter() != nullptr && !encounter()->results.values.formulas.empty());
  }
  bool lists_survivors() const {
    return rules->has_rewards || encounter() != nullptr ||
           std::ranges::any_of(entrants, [](const Entrant& entrant) { return entrant.spec.xp_reward != nullptr; });
  }
};

inline Names names_of(const Setup& setup) { return {setup.rules->symbols.own_table(), *setup.symbols.own_table()}; }

}  // namespace riposte
