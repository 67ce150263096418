#pragma once

#include "service/spreadsheets/findings.hpp"

namespace riposte::tables {

/// A CSV file or a workbook.
struct TableFile {
  std::string name;
  std::string bytes;
  /// Empty when the names of the file and its sheets tell it.
  std::string section;
  /// Empty for UTF-8.
  std::string encoding;
};

struct ImportSettings {
  ImportLimits limits;
  /// How the user gives a file's section and its encoding, for messages.
  std::string_view section_option;
  std::string_view encoding_option;
};

/// A sheet with a header, and the section that it fills.
struct Source {
  Sheet sheet;
  std::string_view section;
};

std::vector<Source> read_sources(std::span<const TableFile> files, const ImportSettings& settings, Report& report);

}  // namespace riposte::tables
