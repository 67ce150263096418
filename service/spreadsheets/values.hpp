#pragma once

#include "service/spreadsheets/shape.hpp"
#include "service/spreadsheets/sheet.hpp"

// A cell's text to a value of a ruleset, and back.
namespace riposte::tables {

/// With `doubts_points`, `1.234` may have a separator of thousands, as `1,234` always may. Throws Unreadable.
Json read_value(const Cell& cell, const Shape& shape, bool doubts_points);

/// The trimmed parts, empty ones too. The full-width form of a separator, which East Asian keyboards type, also counts.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separator);
/// Whether people might mean this as several items.
bool holds_a_separator(std::string_view text);
/// A spreadsheet shows a long id of digits as `1.00201E+11`, and saves it so. Throws Unreadable.
void refuse_if_rounded(std::string_view text);
/// For a cell where a list belongs. Throws Unreadable.
void refuse_joined_numbers(const Cell& cell);

/// The id that a cell holds. Throws Unreadable.
std::string read_id(const Cell& cell);

/// Text that reads back as this value, and that a spreadsheet neither runs nor changes.
std::string cell_text(const Json& value, const Shape& shape);
std::string id_text(const std::string& id);

}  // namespace riposte::tables
