#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A grid of cells, whichever kind of file it came from. Rows and columns count from 0, and empty ones are left out.
namespace riposte::tables {

struct Cell {
  enum class Kind : std::uint8_t {
    kText,
    /// A workbook's own number, so a point in it is a decimal point.
    kNumber,
    /// One that shows separators of thousands. Excel makes it of a typed list such as `101,102`.
    kGroupedNumber,
    /// It has no usable value, and `text` says why.
    kBroken,
  };

  std::uint32_t column = 0;
  Kind kind = Kind::kText;
  std::string text;

  bool is_number() const { return kind == Kind::kNumber || kind == Kind::kGroupedNumber; }
  bool starts_with(std::string_view prefix) const { return kind != Kind::kBroken && text.starts_with(prefix); }
};

/// A cell as it was typed: trimmed, with one kind of line end, and broken if it is an error such as `#REF!`.
Cell text_cell(std::uint32_t column, std::string_view text);

struct Row {
  std::uint32_t index = 0;
  /// In a CSV file, its number of fields, empty ones too.
  std::uint32_t width = 0;
  /// In order of column.
  std::vector<Cell> cells;

  const Cell* find(std::uint32_t column) const;
  /// The cell that says `id`, if this row could be a header.
  const Cell* id_heading() const;
};

/// Cells that a workbook shows as one.
struct Merge {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  std::uint32_t last_row = 0;
  std::uint32_t last_column = 0;
};

struct Sheet {
  std::string file;
  /// Empty for a CSV file.
  std::string name;
  char delimiter = '\0';
  std::vector<Row> rows;
  std::vector<Merge> merges;

  /// The rows from this index on.
  std::span<const Row> rows_from(std::size_t index) const;
  const Row* find(std::uint32_t index) const;
  /// The first row with an `id` cell.
  const Row* header() const;
};

/// Such as `B`.
std::string column_name(std::uint32_t column);
/// The other way, for capital letters within a workbook's range.
std::optional<std::uint32_t> column_named(std::string_view letters);
/// Such as `B7`.
std::string cell_name(std::uint32_t row, std::uint32_t column);

/// A cell, whether or not it is filled.
struct Place {
  const Sheet* sheet = nullptr;
  std::uint32_t row = 0;
  std::uint32_t column = 0;
};

/// What follows the last slash of either kind.
std::string_view base_name(std::string_view path);

/// Without the blanks around it, including the invisible ones that pasted text brings.
std::string_view without_blanks(std::string_view text);

/// A name in lower case, with `_` for a space or a hyphen.
std::string folded(std::string_view name);

/// A file, a heading or a cell that can't be read.
class Unreadable : public std::runtime_error {
 public:
  explicit Unreadable(const std::string& detail, std::string cell = "")
      : runtime_error(detail), cell_(std::move(cell)) {}

  const std::string& cell() const { return cell_; }

 private:
  std::string cell_;
};

class TooLarge : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// What one import may hold. A small workbook can unpack to a huge one, and one string in it can fill every cell.
struct ImportLimits {
  std::size_t mebibytes = 0;
  std::size_t values = 0;
};

/// What is left of the limits, at one stage of an import.
class Allowance {
 public:
  explicit Allowance(ImportLimits limits) : limits_(limits), bytes_(limits.mebibytes << 20U), values_(limits.values) {}

  /// Throws TooLarge.
  void spend(std::size_t values, std::size_t bytes);

 private:
  ImportLimits limits_;
  std::size_t bytes_;
  std::size_t values_;
};

}  // namespace riposte::tables
