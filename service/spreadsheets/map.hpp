#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "resolver/json/input.hpp"

// A map says how a studio's own tables become definitions. Each `pointer` leads to that part of it, for faults.
namespace riposte::tables {

struct Piece {
  /// Text as it is, or the heading of the column whose cell stands here.
  std::string text;
  bool is_cell = false;
  /// Once the heading has been found in a sheet.
  std::uint32_t column = 0;
};

/// Text with a row's cells in it, such as `drops_{MonsterId}`.
using Phrase = std::vector<Piece>;

bool has_cells(const Phrase& phrase);

/// A phrase for each step, and an empty one for `[]`.
using MappedPath = std::vector<Phrase>;

struct ColumnMap {
  std::string pointer;
  /// A heading, a pattern of headings, or letters such as `$C`.
  std::string heading;
  /// Several take the column's values in turn. With none, the column only serves in phrases.
  std::vector<MappedPath> to;
  std::optional<double> scale;
  /// What separates items, and then what separates the values of one item.
  std::vector<std::string> split;
  /// The text that stands for a cell's text.
  std::map<std::string, std::string> values;
  bool is_text = false;
};

/// What each row gets, beside its columns.
struct FixedValue {
  std::string pointer;
  MappedPath to;
  Json value;
  /// In place of the value, when it has cells.
  Phrase phrase;
};

struct RowFilter {
  std::string pointer;
  std::string heading;
  std::set<std::string> allowed;
};

enum class NewIds : std::uint8_t { kAdd, kSkip, kRefuse };

struct TableMap {
  /// How a table with no map is read: it has an `id` column, and each other heading is a path.
  static const TableMap& plain();
  bool is_plain() const { return this == &plain(); }

  /// All that it names outside `columns`.
  std::vector<std::string_view> headings_used() const;
  /// Those and the columns, folded.
  std::set<std::string> headings() const;

  std::string pointer;
  std::string file;
  std::string sheet;
  std::string encoding;
  std::string_view section;
  std::string id_pointer;
  Phrase id;
  NewIds new_ids = NewIds::kAdd;
  /// The rows of its levels, from 0.
  std::optional<std::vector<std::uint32_t>> header;
  std::optional<std::uint32_t> skip_rows;
  std::optional<std::vector<std::string>> skip_prefixes;
  std::set<std::string> empty;
  std::vector<RowFilter> where;
  std::vector<ColumnMap> columns;
  std::vector<FixedValue> set;
};

inline constexpr std::size_t kMostHeaderLevels = 8;

/// What schema/map.schema.json describes. It is of use only if no fault was reported.
std::vector<TableMap> read_map(const Input& input);

}  // namespace riposte::tables
