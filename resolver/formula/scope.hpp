#pragma once

#include <optional>
#include <string>

#include "resolver/core/symbols.hpp"
#include "resolver/formula/formula.hpp"
#include "resolver/log/event_types.hpp"

namespace riposte {

/// Every name that a ruleset declares.
struct Vocabulary {
  NameTable attributes;
  NameTable resources;
  NameTable damage_types;
  /// Those of all damage types.
  NameTable stages;
  NameTable skills;
  NameTable buffs;
  NameTable items;
  NameTable templates;

  static Quantity final_of(AttributeId attribute) { return static_cast<Quantity>(attribute); }
  Quantity base_of(AttributeId attribute) const {
    return static_cast<Quantity>(attributes.size() + index_of(attribute));
  }
  Quantity max_of(ResourceId resource) const {
    return static_cast<Quantity>(2 * attributes.size() + index_of(resource));
  }
  std::size_t quantity_count() const { return 2 * attributes.size() + resources.size(); }
};

/// Which names have a meaning where a formula, selector or action stands.
struct Scope {
  bool target = false;
  bool dice = true;
  bool quiet = false;

  /// Inside a buff: its values. `caster` and `buff` need it.
  const NameTable* buff_values = nullptr;
  /// While the values themselves are worked out.
  bool values_hidden = false;

  const EventSpec* event = nullptr;
  /// The event has not landed: this is a `before` trigger.
  bool early = false;
  bool prevented = false;
  /// A `damage` here could mean the bearer, the attacker or the victim, and must say which.
  bool damage_needs_to = false;

  /// Inside a damage stage: the stages before it.
  const NameTable* earlier_stages = nullptr;

  /// How deep in nested actions this is.
  int depth = 0;

  Scope with_target(bool has_target = true) const {
    Scope scope = *this;
    scope.target = has_target;
    return scope;
  }
  Scope without_dice() const {
    Scope scope = *this;
    scope.dice = false;
    return scope;
  }
  /// For attributes, modifiers and resources.
  Scope cached() const {
    Scope scope = without_dice();
    scope.quiet = true;
    return scope;
  }
  Scope hearing(const EventSpec* heard) const {
    Scope scope = *this;
    scope.event = heard;
    scope.early = scope.prevented = scope.damage_needs_to = false;
    return scope;
  }

  /// Why this unit can't be named here, if it can't.
  std::optional<std::string> lacks(Who who) const;
};

inline constexpr std::string_view kNoEventHere =
    "'event' has no meaning here: only a trigger, or the 'then' of a damage, has an event";

}  // namespace riposte
