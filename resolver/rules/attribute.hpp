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

  void describe(auto& field) {
    field.required("max", max, "The most that a unit can hold.", field.scope().cached());
    field.optional("start", start, "What a unit starts with. Default: its `max`.", field.scope().cached());
    field.labels(tags);
  }
};

}  // namespace riposte
