#pragma once

#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {

/// Whether these bytes start as some kind of workbook does, and not as text.
bool is_workbook(std::string_view bytes);

/// The worksheets, except those whose names start with `#`. Throws Unreadable and TooLarge.
std::vector<Sheet> read_xlsx(std::string_view bytes, Allowance& unpacked, Allowance& cells);

}  // namespace riposte::tables
