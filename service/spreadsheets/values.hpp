#pragma once

#include "service/spreadsheets/shape.hpp"
#include "service/spreadsheets/sheet.hpp"

// A cell's text to a value of a ruleset, and back.
namespace riposte::tables {

/// With `doubts_points`, `1.234` may have a separator of thousands, as `1,234` always may. Throws Unreadable.
Json read_value(const Cell& cell, const Shape& shape, bool doubts_points);

/// The id that a cell holds. Throws Unreadable.
std::string read_id(const Cell& cell);

/// Text that reads back as this value, and that a spreadsheet neither runs nor changes.
std::string cell_text(const Json& value, const Shape& shape);
std::string id_text(const std::string& id);

}  // namespace riposte::tables
