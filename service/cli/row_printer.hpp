#pragma once

#include <string>
#include <vector>

#include "service/db/cell.hpp"

namespace riposte {

/// Prints rows on standard output as they come, in constant memory.
class RowPrinter {
 public:
  /// `kExcel` is CSV after a byte-order mark, without which Excel does not read UTF-8.
  enum class Format : std::uint8_t { kNdjson, kCsv, kExcel, kTable };

  /// Reads the value of `--format`, which may be up to `last`. Throws BadInput.
  static Format format_named(std::string_view name, Format last);

  RowPrinter(Format format, const std::vector<std::string>& columns);

  void add(const std::vector<Cell>& row);
  /// Adds whole lines that are in the format already.
  void add_text(std::string_view lines);
  /// Prints what is still held.
  void finish();

 private:
  void add_json(const std::vector<Cell>& row);
  void add_csv(const std::vector<Cell>& row);
  void lay_out_table();

  Format format_;
  std::vector<std::string> keys_;
  std::string text_;
  /// A table's rows wait here until there are enough to choose its columns' widths.
  std::vector<std::vector<Cell>> held_;
  std::vector<std::size_t> widths_;
};

}  // namespace riposte
