#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "resolver/core/limits.hpp"
#include "resolver/formula/scope.hpp"

// Each part of a ruleset describes its keys once, in `describe(auto& field)`. The reader walks that description, and
// so does the writer of the JSON Schema, from which the reference page follows. `field` offers:
//
//   required(key, value, doc[, scope]), optional(...)   the value's C++ type, or a wrapper below, says how it is read
//   labels(tags)                                        `name`, `description`, `tags` and `meta`
//   scope()                                             the names that have a meaning here
//   has(key), check(holds, key, message)                for rules that span keys; the schema ignores them
namespace riposte {

struct WholeField {
  std::int32_t& value;
  std::int32_t least;
  std::int32_t most;
};
inline WholeField whole(std::int32_t& value, std::int32_t least, std::int32_t most = limits::kCount) {
  return {value, least, most};
}

/// One of `names`, which are in the order of the enumeration.
template <class Enum>
struct ChoiceField {
  Enum& value;
  std::span<const std::string_view> names;
};
template <class Enum>
ChoiceField<Enum> choice(Enum& value, std::span<const std::string_view> names) {
  return {value, names};
}

/// A whole number from 1, or "all".
struct Count {
  static constexpr std::int32_t kAll = std::numeric_limits<std::int32_t>::max();
  std::int32_t value = kAll;
};

/// An object keyed by declared names, in order of name. Reading more entries into it replaces those of the same key.
template <class Key, class Value>
struct Entries : std::vector<std::pair<Key, Value>> {};

/// A name that formulas can read.
struct Identifier {
  Symbol symbol = Symbol::kNone;
};

/// The name of one of the surrounding buff's values.
struct BuffValue {
  std::uint32_t index = 0;
};

/// One value, held in a list because its type holds itself.
template <class Item>
struct AtMostOne {
  std::vector<Item>& items;
};

/// A formula that, when it is a plain number, must be a whole one from 1.
struct CountFormula {
  std::optional<Formula> formula;
};

/// Formulas under names of the designer's own.
struct Values {
  NameTable names;
  std::vector<Formula> formulas;
};

/// Replacements for some of a buff's values, by their places.
template <class Value>
struct GivenValues {
  /// Null when the buff is not known.
  const NameTable* names;
  std::vector<std::pair<std::uint32_t, Value>>& values;
};

/// A whole number that is not negative.
struct Amount {
  Fixed value;
};

}  // namespace riposte
