#pragma once

#include <set>

#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {

/// Reads fields that commas, semicolons or tabs separate. `encoding` is a name that iconv knows, and `encoding_option`
/// is how the user gives one. One of `headings`, which are folded, is likely to be in the header. Throws Unreadable and
/// TooLarge.
Sheet read_csv(std::string_view bytes, const std::string& encoding, std::string_view encoding_option,
               const std::set<std::string>& headings, Allowance& cells);

/// Appends a field, in quotes if it needs them.
void append_csv_field(std::string& out, std::string_view text);

}  // namespace riposte::tables
