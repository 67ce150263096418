#pragma once

#include <optional>

#include "resolver/rules/definition.hpp"
#include "resolver/rules/fields.hpp"

namespace riposte {

struct Attribute : Definition {
  static constexpr std::string_view kName = "attribute";
  static constexpr std::string_view kDoc = "A number that every unit has. `max_hp` and `speed` always exist.";

  Fixed fallback;
  std::optional<Formula> derived;
  std::optional<Formula> min;
  std::optional<Formula> max;

  /// The quantities to work out again when a modifier of this attribute changes, itself among them.
  std::vector<Quantity> dependents;
  /// `max_hp` or a resource's maximum is among them.
  bool moves_caps = false;
  /// That of their own formulas.
  std::int64_t dependents_work = 0;

  void describe(auto& field) {
    const Scope scope = field.scope().cached();
    field.optional("default", fallback, "The value of a unit that gives none. Default: 0.");
    field.optional("derived", derived, "Added to the base, and follows what it reads.", scope);
    field.optional("min", min, "The least final value.", scope);
    field.optional("max", max, "The greatest final value.", scope);
    field.labels(tags);
  }
};

struct Resource : Definition {
  static constexpr std::string_view kName = "resource";
  static constexpr std::string_view kDoc =
      "A whole number, from 0 to its maximum, that skills spend and actions change.";

  Formula max;
  std::optional<Formula> start;
  bool shared = false;

  void describe(auto& field) {
    field.required("max", max, "The most that a unit can hold.", field.scope().cached());
    field.optional("start", start, "What a unit starts with. Default: its `max`.", field.scope().cached());
    field.optional("shared", shared, "Each side has one, which all its units read and spend.");
    field.check(!shared || (max.is_constant() && (!start || start->is_constant())), "shared",
                "a shared resource's 'max' and 'start' must be constant");
    field.labels(tags);
  }
};

struct Variable : Definition {
  static constexpr std::string_view kName = "variable";
  static constexpr std::string_view kDoc =
      "A number that `set_variable` changes, read as `unit.NAME` or `battle.NAME`.";

  enum class Holder : std::uint8_t { kUnit, kSide, kBattle };
  static constexpr auto kHolderNames = std::to_array<std::string_view>({"unit", "side", "battle"});

  Holder holder = Holder::kUnit;
  Fixed start;
  Fixed min = -Fixed::max();
  Fixed max = Fixed::max();

  void describe(auto& field) {
    field.optional("on", choice(holder, kHolderNames), "Who has one. Default: `unit`.");
    field.optional("start", start, "Default: 0.");
    field.optional("min", min, "It sticks here.");
    field.optional("max", max, "It sticks here.");
    field.check(min <= max, "min", "'min' is above 'max'");
    field.labels(tags);
  }
};

}  // namespace riposte
