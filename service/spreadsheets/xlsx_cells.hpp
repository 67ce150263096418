#pragma once

#include "service/spreadsheets/package.hpp"

namespace riposte::tables {

/// What a number format says of the value under it.
struct NumberFormat {
  bool date = false;
  bool percent = false;
  bool grouped = false;
  /// `000` shows 7 as 007.
  std::size_t padded_to = 0;
};

/// What a workbook's cells refer to by number.
struct SharedParts {
  std::vector<std::string> strings;
  std::vector<NumberFormat> formats;
  /// A program that can't calculate wrote the workbook, and left 0 as the result of its formulas.
  bool awaits_calculation = false;
};

/// The format of each cell style.
std::vector<NumberFormat> read_formats(std::string_view styles_xml);

/// The text of an `si` or `is` element: its runs joined, without their phonetic guides.
std::string rich_text(pugi::xml_node item);

/// The value of a `c` element. Its text is empty if it has none.
Cell read_xlsx_cell(pugi::xml_node element, std::uint32_t column, const SharedParts& shared);

}  // namespace riposte::tables
