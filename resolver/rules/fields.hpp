#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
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
//   labels(tags)                                        `name`, `tags` and `meta`; every object takes `description`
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

/// A whole number that a formula may give instead. The result is rounded, and sticks at its bounds.
struct WholeFormula {
  /// The `value` of a formula: some number other than 0, 1 and all.
  static constexpr std::int32_t kVaries = std::numeric_limits<std::int32_t>::max() - 1;

  std::int32_t value = 0;
  std::int32_t least = 0;
  /// Null for a constant.
  std::shared_ptr<const Formula> formula;

  std::int32_t bounded(Fixed number) const {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(round(number).whole(), least, limits::kCount));
  }
};
struct WholeFormulaField {
  WholeFormula& value;
  std::int32_t least;
};
inline WholeFormulaField whole(WholeFormula& value, std::int32_t least) { return {value, least}; }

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

/// A whole number from 1, "all", or a formula, which may give 0.
struct Count : WholeFormula {
  static constexpr std::int32_t kAll = std::numeric_limits<std::int32_t>::max();

  Count(std::int32_t count = kAll) : WholeFormula{count} {}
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

/// The same, or a formula. Shared, so that copying a template stays cheap.
struct AmountFormula {
  std::shared_ptr<const Formula> formula;
  /// It is the number 0, and not a formula that comes to it.
  bool is_zero = false;
};

}  // namespace riposte
