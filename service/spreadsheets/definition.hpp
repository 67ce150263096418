#pragma once

#include "service/spreadsheets/findings.hpp"
#include "service/spreadsheets/paths.hpp"

namespace riposte::tables {

/// What one cell sets in a definition.
struct Assignment {
  std::vector<Step> steps;
  /// Empty when the cell has a fault.
  std::optional<Json> value;
  Place place;
  /// A number among its keys is never an index.
  bool own_keys = false;
};

/// The cell that a value came from.
struct Origin {
  /// From the definition.
  std::string pointer;
  Place place;
};

struct Definition {
  Json value;
  /// In order of pointer.
  std::vector<Origin> origins;

  /// The cell that set what is at this pointer, alone or as part of more.
  const Place* holder_of(std::string_view pointer) const;
  /// The cell that set a part of it or, failing that, its nearest neighbour.
  const Place* neighbour_of(std::string_view pointer) const;
};

/// Sets the values on what the ruleset has at `pointer`, if it has anything. Throws TooLarge.
Definition build_definition(const Json* before, std::vector<Assignment> assignments, const std::string& pointer,
                            Findings& errors, Allowance& values);

}  // namespace riposte::tables
