#pragma once

#include <string>
#include <vector>

#include "resolver/log/result.hpp"
#include "service/db/cell.hpp"

namespace riposte {

/// A part of a battle's result as rows and columns, for CSV and for SQL.
struct ResultTable {
  std::string name;
  std::vector<std::string> columns;
  /// Decodes as much of a stored result as the table needs.
  Result (*decode)(std::string_view bytes);
  std::size_t (*size)(const Result& result);
  Cell (*cell)(const Result& result, std::size_t row, std::size_t column);
};

/// A row for each event, and a column for each field that any type has. Lists and objects are JSON text.
const ResultTable& events_table();

/// A row for each unit, as it ended.
const ResultTable& units_table();

}  // namespace riposte
