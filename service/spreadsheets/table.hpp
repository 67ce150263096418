#pragma once

#include "service/spreadsheets/row_reader.hpp"
#include "service/spreadsheets/sources.hpp"

namespace riposte::tables {

/// A row that gives something to the definition with this id.
struct Record {
  const Row* row = nullptr;
  std::string id;
};

/// A sheet whose header has been read, so that its rows can be set on a section's definitions.
class Table {
 public:
  /// All but the allowance must outlive the table. Throws TooLarge.
  Table(const Source& source, const Json& ruleset, Report& report, Allowance& work);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// Nothing else may be asked of a table whose map does not fit its sheet.
  bool fits() const { return reader_.has_value(); }

  const Sheet& sheet() const { return sheet_; }
  const TableMap& map() const { return map_; }
  const RowReader& reader() const { return *reader_; }
  /// Several rows may make one definition.
  bool spans_rows() const { return layout_->adds_entries || !map_.where.empty(); }
  Place id_place(const Row& row) const { return {&sheet_, row.index, layout_->key}; }

  /// Reports the rows that are neither these nor left out. Throws TooLarge.
  std::vector<Record> records(Allowance& work) const;
  /// Reports a row that would add an id, if it may be meant as no definition. Says whether it should add it.
  bool admits(const Record& record, const std::string& pointer) const;

  /// The cell that should have given what stands at this pointer from the row's definition.
  std::optional<Place> own_cell(const Row& row, std::string_view pointer) const;

 private:
  /// The index of the first row under those that the map skips.
  std::uint32_t start() const { return header_.end() + map_.skip_rows.value_or(0); }
  std::vector<const Row*> unskipped_rows() const;
  void drop_head_rows();
  void check_skipped_rows() const;
  void check_unnamed_columns() const;

  bool takes_only_numbers(std::uint32_t column) const;
  bool has_values(const Row& row) const;
  bool has_own_id(const Row& row) const;
  /// Nothing when the row has none. Throws Unreadable.
  std::optional<std::string> id_of(const Row& row, const Row& first) const;
  bool is_left_out(const Row& row) const;
  bool passes_filters(const Row& row, const Row& first) const;
  std::string how_to_leave_out() const;
  void warn_of_summary(const Row& row, const std::string& pointer) const;

  const Sheet& sheet_;
  const TableMap& map_;
  std::string_view section_;
  Report& report_;
  Header header_;
  std::optional<Layout> layout_;
  /// Under the header and what the map skips, but with those that a prefix leaves out.
  std::vector<const Row*> rows_;
  std::optional<RowReader> reader_;
};

}  // namespace riposte::tables
