#pragma once

#include <memory>

#include "service/spreadsheets/findings.hpp"
#include "service/spreadsheets/map.hpp"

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

/// A sheet, and how it fills a section.
struct Source {
  std::shared_ptr<const Sheet> sheet;
  const TableMap* map = nullptr;
  std::string_view section;
  /// The rows of its header's levels.
  std::vector<std::uint32_t> header;
};

/// Excel keeps `~$game.xlsx` beside a workbook that is open, and `*.xlsx` matches it.
bool is_lock_file(std::string_view path);

/// Reads files within the limits of one import.
class FileReader {
 public:
  FileReader(const ImportSettings& settings, Report& report)
      : unpacked_(settings.limits), cells_(settings.limits), report_(report) {}

  /// Gives nothing for a file that it has reported. One of `headings`, which are folded, is likely to be in the header.
  std::optional<std::vector<Sheet>> read(const TableFile& file, const std::string& encoding,
                                         std::string_view encoding_option, const std::set<std::string>& headings);

 private:
  Allowance unpacked_;
  Allowance cells_;
  Report& report_;
  bool is_spent_ = false;
};

/// Those with no map come first, and then the map's, in its order. They refer to the map.
std::vector<Source> read_sources(std::span<const TableFile> files, std::span<const TableMap> map,
                                 const ImportSettings& settings, Report& report);

}  // namespace riposte::tables
