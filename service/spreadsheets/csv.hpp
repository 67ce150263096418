#pragma once

#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {

/// Reads fields that commas, semicolons or tabs separate. `encoding` is a name that iconv knows, and
/// `encoding_option` is how the user gives one. Throws Unreadable and TooLarge.
Sheet read_csv(std::string_view bytes, const std::string& encoding, std::string_view encoding_option, Allowance& cells);

/// Appends a field, in quotes if it needs them.
void append_csv_field(std::string& out, std::string_view text);

}  // namespace riposte::tables
