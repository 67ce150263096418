#pragma once

#include "service/spreadsheets/findings.hpp"
#include "service/spreadsheets/header.hpp"
#include "service/spreadsheets/map.hpp"
#include "service/spreadsheets/paths.hpp"

namespace riposte::tables {

/// A path, followed as far as it can be without a row's cells.
struct Target {
  Path start;
  MappedPath rest;
  /// It has a `[]`.
  bool adds_items = false;
  /// A cell or a heading gives one of its keys, so that `rows.1` is never an index.
  bool own_keys = false;
};

struct Column {
  const ColumnMap* map = nullptr;
  std::vector<Target> targets;
  /// The columns of a row that agree in these fill the same new item.
  std::uint32_t group = 0;
  std::uint32_t occurrence = 0;
  /// Other columns may have the same path, and together they make a list.
  bool repeats = false;
};

struct Fixture {
  const FixedValue* map = nullptr;
  Target target;
  Phrase phrase;
  /// Its `[]` is the items that columns add, and never one of its own.
  bool joins_columns = false;
};

/// A table's map, with its headings found in the sheet and its paths in the ruleset.
struct Layout {
  Phrase id;
  /// By their place in the sheet.
  std::multimap<std::uint32_t, Column> columns;
  std::vector<Fixture> fixtures;
  std::vector<std::pair<std::uint32_t, const RowFilter*>> filters;
  /// How a column's cell is changed before it stands in a phrase.
  std::map<std::uint32_t, const ColumnMap*> maps;
  /// The columns that give a definition something.
  std::set<std::uint32_t> value_columns;
  /// The id's column, or else the first that the map uses.
  std::uint32_t key = 0;
  /// A path has a `[]` or a cell in it, so that each row can add something of its own.
  bool adds_entries = false;
};

/// Gives nothing when the map does not fit the sheet. Throws TooLarge.
std::optional<Layout> read_layout(const Sheet& sheet, const Header& header, const TableMap& map, const Shape& entry,
                                  const Json& ruleset, Report& report, Allowance& work);

/// How many of these steps lead up to their last `[]`, with it.
std::size_t steps_to_last_item(std::span<const Step> steps);
/// Whether `steps` lead into the same list as the last `[]` of `other`.
bool shares_list(std::span<const Step> steps, std::span<const Step> other);

}  // namespace riposte::tables
