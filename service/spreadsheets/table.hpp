#pragma once

#include <map>

#include "service/spreadsheets/findings.hpp"
#include "service/spreadsheets/paths.hpp"

namespace riposte::tables {

/// A sheet whose header has been read, so that its rows can be set on a section's definitions.
class Table {
 public:
  /// The sheet has a header. It and the report must outlive the table.
  Table(const Sheet& sheet, std::string_view section, const Json& ruleset, Report& report);

  const Sheet& sheet() const { return sheet_; }
  std::string id_cell(const Row& row) const { return cell_name(row.index, id_column_); }

  /// The rows that define something.
  std::vector<const Row*> records() const;
  /// Gives nothing after a fault.
  std::optional<std::string> id_of(const Row& row) const;
  bool has_only_id(const Row& row) const;

  /// By column, where a value went when that is not its path: `skills.2` closes up behind an empty `skills.1`.
  using Moves = std::map<std::uint32_t, std::string>;

  /// Sets each of the row's values on the definition at `pointer`. Throws TooLarge.
  Moves apply(const Row& row, const std::string& pointer, Json& definition, Allowance& values) const;

  /// The cell that gave, or should have given, what stands at this pointer from the row's definition.
  std::string cell_for(const Row& row, const Moves& moves, std::string_view pointer) const;

 private:
  struct Column {
    Path path;
    /// Its place when the columns are in order of path.
    std::size_t rank = 0;
  };

  void read_header(std::string_view section, const Json& ruleset);
  void check_unnamed_columns() const;
  bool has_decimal_commas() const;

  const Sheet& sheet_;
  const Row& header_;
  Report& report_;
  std::uint32_t id_column_;
  std::map<std::uint32_t, Column> columns_;
  bool doubts_points_ = false;
};

}  // namespace riposte::tables
