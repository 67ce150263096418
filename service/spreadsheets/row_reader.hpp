#pragma once

#include "service/spreadsheets/definition.hpp"
#include "service/spreadsheets/layout.hpp"

namespace riposte::tables {

/// Turns the cells of a table's rows into values at their paths.
class RowReader {
 public:
  /// All but the rows must outlive it. They tell how the table writes decimals.
  RowReader(const Sheet& sheet, const TableMap& map, const Layout& layout, std::span<const Row* const> rows,
            const Json& ruleset, Findings& errors);

  /// Nothing for a cell that the map counts as empty.
  const Cell* filled(const Row& row, std::uint32_t column) const;

  /// What a phrase is for. An index is a place in a list, or a key of a curve.
  enum class Use : std::uint8_t { kText, kIndex, kFormula };

  /// The phrase with the row's cells in it, or nothing if one of them is empty. Throws Unreadable, with the cell.
  std::optional<Cell> fill(const Phrase& phrase, const Row& row, Use use = Use::kText) const;

  /// Adds what these rows set in the definition at `pointer`, whose `earlier` rows were in other tables. Throws
  /// TooLarge.
  void read(std::span<const Row* const> rows, std::uint32_t earlier, const std::string& pointer,
            std::vector<Assignment>& out, Allowance& values, Allowance& work) const;

 private:
  struct Reading;

  Cell converted(Cell cell, const ColumnMap& map) const;
  Path follow(const Target& target, const Reading& reading) const;
  void read_row(const Reading& reading) const;
  void read_cell(const Cell& cell, const Column& column, const Reading& reading) const;
  void read_part(const Cell& part, const Column& column, const Target& target, std::uint32_t item,
                 const Reading& reading) const;
  void read_fixture(const Fixture& fixture, std::size_t from_columns, const Reading& reading) const;

  const Sheet& sheet_;
  const TableMap& map_;
  const Layout& layout_;
  const Json& ruleset_;
  Findings& errors_;
  bool doubts_points_ = false;
};

}  // namespace riposte::tables
