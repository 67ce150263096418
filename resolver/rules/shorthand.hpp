#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/fields.hpp"

// What a ruleset adds to the formula language.
namespace riposte {

struct Constant : Definition, NamedFormula {};

/// The text of a named formula, which was taken before anything was read and is only checked here.
struct FormulaText {
  Symbol name;
  NamedFormula& formula;
};

/// Its text alone will do, when it has no parameters.
struct FormulaRule : Definition, NamedFormula {
  static constexpr std::string_view kName = "named_formula";
  static constexpr std::string_view kDoc =
      "A formula for others to use. It reads `self`, `target` and the rest as they are where it is used.";

  void describe(auto& field) {
    std::vector<Identifier> names;
    field.optional("parameters", names, "Names for its arguments: numbers, ids or units. Each is worked out once.");
    field.required("formula", FormulaText{id, *this}, "Its text.");
    field.labels(tags);
  }
};

struct TableRule : Definition, Table {
  static constexpr std::string_view kName = "table";
  static constexpr std::string_view kDoc =
      "Numbers by one or two keys. Keys are all numbers or all text. A unit as a key multiplies the entries of its "
      "tags.";
  static constexpr auto kBetweenNames = std::to_array<std::string_view>({"default", "step", "linear"});

  void describe(auto& field) {
    field.required("rows", content, "By key, a number or a second level. A list has the keys 1, 2, 3 and so on.");
    field.optional("default", fallback, "For a key that is not there. Default: 0.");
    field.optional("between", choice(between, kBetweenNames),
                   "For a number that is not a key: the `default`, the entry below it (`step`), or a point on the line "
                   "between its neighbours (`linear`).");
    field.labels(tags);
  }
};

}  // namespace riposte
