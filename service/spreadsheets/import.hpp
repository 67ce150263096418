#pragma once

#include "resolver/json/json.hpp"
#include "service/spreadsheets/sources.hpp"

namespace riposte::tables {

struct Imported {
  /// Of use only when there are no errors.
  Json ruleset;
  std::vector<Finding> errors;
  std::vector<Finding> warnings;
};

/// Sets the tables' cells on a ruleset, and checks the result. The ruleset need not be whole without them. A file
/// that the map does not name is read by its own headings.
Imported import_tables(Json ruleset, std::span<const TableFile> files, std::span<const TableMap> map,
                       const ImportSettings& settings);

}  // namespace riposte::tables
