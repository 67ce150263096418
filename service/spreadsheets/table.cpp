#include "service/spreadsheets/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "resolver/core/text.hpp"
#include "service/spreadsheets/numbers.hpp"
#include "service/spreadsheets/row_kinds.hpp"
#include "service/spreadsheets/values.hpp"

namespace riposte::tables {
namespace {

/// `# rare ones` is a note, where `#d2` is an id that is switched off.
bool is_note(const Row& row) {
  const std::string_view text = row.cells.front().text;
  return row.cells.size() == 1 &&
         std::ranges::all_of(text.substr(0, text.find(' ')), [](unsigned char c) { return std::ispunct(c) != 0; });
}

}  // namespace

Table::Table(const Source& source, const Json& ruleset, Report& report, Allowance& work)
    : sheet_(*source.sheet),
      map_(*source.map),
      section_(source.section),
      report_(report),
      header_(sheet_, source.header, work),
      layout_(read_layout(sheet_, header_, map_, Shape::entry_of(section_), ruleset, report, work)) {
  if (!layout_) return;
  const Row* top = header_.levels().empty() ? nullptr : sheet_.find(header_.levels().front());
  const auto repeats_heading = [&](const Cell& cell) {
    const Cell* heading = top->find(cell.column);
    return heading != nullptr && heading->text == cell.text;
  };
  for (const Row& row : sheet_.rows_from(start())) {
    const bool repeats_header =
        top != nullptr && row.find(layout_->key) != nullptr && std::ranges::all_of(row.cells, repeats_heading);
    if (!repeats_header) rows_.push_back(&row);
  }
  drop_head_rows();
  check_skipped_rows();
  check_unnamed_columns();
  reader_.emplace(sheet_, map_, *layout_, unskipped_rows(), ruleset, report.errors);
}

std::vector<const Row*> Table::unskipped_rows() const {
  std::vector<const Row*> rows = rows_;
  std::erase_if(rows, [&](const Row* row) { return is_left_out(*row); });
  return rows;
}

bool Table::takes_only_numbers(std::uint32_t column) const {
  const auto found = layout_->columns.find(column);
  if (found == layout_->columns.end()) return false;
  const ColumnMap& map = *found->second.map;
  const Shape& shape = found->second.targets.front().start.shape;
  return map.values.empty() && map.split.empty() && (map.scale || (shape.number && !shape.text));
}

void Table::drop_head_rows() {
  const std::vector<const Row*> rows = unskipped_rows();
  const HeadRows head =
      find_head_rows(rows, layout_->key, [&](std::uint32_t column) { return takes_only_numbers(column); });
  if (head.next_is_doubtful) {
    report_.warnings.add(id_place(*rows[head.count]), "if this row only holds labels, " + how_to_leave_out());
  }
  if (head.count == 0) return;
  const std::uint32_t last = rows[head.count - 1]->index;
  const Place place = id_place(head.types != nullptr ? *head.types : *rows.front());
  const std::string_view kind = head.types != nullptr ? "types" : "labels";
  const std::string remedy =
      fmt::format(R"(start {} with #, or give "skip_rows": {} in {} map)",
                  head.count == 1 ? "it" : fmt::format("each of rows {} to {}", rows.front()->index + 1, last + 1),
                  last + 1 - header_.end(), map_.is_plain() ? "a" : "the");
  const std::size_t filled = sheet_.rows_from(header_.end()).size() - sheet_.rows_from(last + 1).size();
  // An empty row among them pushes the last beyond a count that is otherwise right.
  if (filled > map_.skip_rows.value_or(0)) {
    // A map that gives a count may know better.
    if (map_.skip_rows) return report_.warnings.add(place, fmt::format("if this row holds {}, {}", kind, remedy));
    report_.errors.add(place, fmt::format("this row holds {}, not a definition; {}", kind, remedy));
  }
  std::erase_if(rows_, [&](const Row* row) { return row->index <= last; });
}

/// A count that was right once drops a definition when the sheet loses a row of labels.
void Table::check_skipped_rows() const {
  for (const Row& row : sheet_.rows_from(header_.end())) {
    if (row.index >= start()) break;
    const auto is_value = [&](const Cell& cell) {
      return (cell.column == layout_->key || takes_only_numbers(cell.column)) && read_number(cell.text);
    };
    if (is_left_out(row) || !has_own_id(row) || std::ranges::none_of(row.cells, is_value)) continue;
    report_.warnings.add(id_place(row), "'skip_rows' leaves this row out, but it looks like a definition");
  }
}

void Table::check_unnamed_columns() const {
  const Row* top = header_.levels().empty() ? nullptr : sheet_.find(header_.levels().back());
  if (top == nullptr) return;
  // A map ignores the columns that it does not name, but these may be what a merged heading covered.
  const auto follows_a_list = [&](std::uint32_t column) {
    const auto next = header_.headings().lower_bound(column);
    const auto named =
        next == header_.headings().begin() ? layout_->columns.end() : layout_->columns.find(std::prev(next)->first);
    if (named == layout_->columns.end()) return false;
    const Shape& shape = named->second.targets.front().start.shape;
    return shape.list && !shape.anything && sheet_.delimiter != '\0';
  };
  std::set<std::uint32_t> seen;
  for (const Row* row : unskipped_rows()) {
    for (const Cell& cell : row->cells) {
      if (header_.headings().contains(cell.column) || layout_->maps.contains(cell.column) || cell.starts_with("#")) {
        continue;
      }
      if (row->width > top->width && cell.column >= top->width) {
        report_.errors.add(
            {&sheet_, row->index, cell.column},
            fmt::format("this row has {} cells and the header has {}; put a cell that holds {} in quotes", row->width,
                        top->width, quote({&sheet_.delimiter, 1})));
        break;
      }
      if (!seen.insert(cell.column).second || (!map_.is_plain() && !follows_a_list(cell.column))) continue;
      report_.warnings.add({&sheet_, row->index, cell.column}, "this column has no name, so it is left out");
    }
  }
}

bool Table::has_values(const Row& row) const {
  return std::ranges::any_of(row.cells, [&](const Cell& cell) {
    return layout_->value_columns.contains(cell.column) && !map_.empty.contains(cell.text);
  });
}

bool Table::has_own_id(const Row& row) const {
  const Cell* id = row.find(layout_->key);
  return !has_cells(layout_->id) || (id != nullptr && !map_.empty.contains(id->text));
}

std::optional<std::string> Table::id_of(const Row& row, const Row& first) const {
  // An id of several cells keeps from the row above only those that this row leaves empty.
  const auto continued = [&] {
    std::map<std::uint32_t, const Cell*> cells;
    for (const Piece& piece : layout_->id) {
      if (!piece.is_cell) continue;
      const Cell* own = reader_->filled(row, piece.column);
      if (const Cell* cell = own != nullptr ? own : first.find(piece.column)) cells[piece.column] = cell;
    }
    Row merged{.index = row.index};
    for (const auto& [column, cell] : cells) merged.cells.push_back(*cell);
    return merged;
  };
  const auto id = &row == &first ? reader_->fill(layout_->id, row) : reader_->fill(layout_->id, continued());
  return id ? std::optional{read_id(*id)} : std::nullopt;
}

bool Table::is_left_out(const Row& row) const {
  const Cell* id = row.find(layout_->key);
  // In a row that continues another, the first filled cell is a value like any other.
  const Cell* first = spans_rows() && row.cells.front().column > layout_->key ? nullptr : row.cells.data();
  const auto starts_row = [&](std::string_view prefix) {
    return (first != nullptr && first->starts_with(prefix)) || (id != nullptr && id->starts_with(prefix));
  };
  if (map_.is_plain()) return first->starts_with("#");
  if (id != nullptr && id->starts_with("#")) return true;
  return map_.skip_prefixes ? std::ranges::any_of(*map_.skip_prefixes, starts_row) : starts_row("#");
}

bool Table::passes_filters(const Row& row, const Row& first) const {
  return std::ranges::all_of(layout_->filters, [&](const auto& entry) {
    const auto& [column, filter] = entry;
    const Cell* cell = reader_->filled(row.find(column) != nullptr ? row : first, column);
    if (cell == nullptr) return filter->allowed.contains("");
    if (cell->kind == Cell::Kind::kBroken) throw Unreadable(cell->text, cell_name(row.index, cell->column));
    return filter->allowed.contains("*") || filter->allowed.contains(cell->text) ||
           filter->allowed.contains(without_point_zero(cell->text));
  });
}

std::string Table::how_to_leave_out() const {
  return map_.is_plain() ? "start it with #" : "start it with #, or give the map 'skip_prefixes' or 'where'";
}

void Table::warn_of_summary(const Row& row, const std::string& pointer) const {
  report_.warnings.add(id_place(row), "if this row only sums up the others, " + how_to_leave_out(), pointer);
}

std::vector<Record> Table::records(Allowance& work) const {
  std::vector<Record> records;
  // The last row with an id, which the rows without one continue.
  const Row* first = nullptr;
  bool first_is_left_out = false;
  bool may_be_a_note = false;
  for (const Row* row : rows_) {
    const bool left_out = is_left_out(*row);
    // A note between the rows of a definition does not end it, but a row that is switched off takes the rest with it.
    if (!spans_rows() || (has_own_id(*row) && !(left_out && is_note(*row)))) {
      first = row;
      first_is_left_out = left_out;
      may_be_a_note = left_out && row->cells.size() == 1;
    }
    if (!left_out && std::exchange(may_be_a_note, false)) {
      report_.warnings.add(id_place(*first),
                           "the rows that continue this id are left out with it; if it is a note, "
                           "start it with # and a space");
    }
    if (left_out || first_is_left_out) continue;
    const Row& with_id = first != nullptr ? *first : *row;
    try {
      if (!passes_filters(*row, with_id)) continue;
      // A row that would only add entries, and has none, defines nothing.
      const bool is_blank = !has_values(*row) && !layout_->value_columns.empty();
      if (is_blank && (layout_->adds_entries || !has_own_id(*row) || !has_cells(layout_->id))) continue;
      // In a curve or a chart, such a row would become a key and not an id.
      const Cell* key = row->find(layout_->key);
      if (!map_.is_plain() && key != nullptr && is_summary(key->text)) warn_of_summary(*row, "");
      if (auto id = id_of(*row, with_id)) {
        work.spend(0, id->size() + layout_->id.size());
        records.push_back({row, std::move(*id)});
      } else if (has_values(*row)) {
        throw Unreadable("this row has no id; to leave it out, " + how_to_leave_out());
      }
    } catch (const Unreadable& error) {
      report_.errors.add(sheet_, error.cell().empty() ? cell_name(row->index, layout_->key) : error.cell(),
                         error.what());
    }
  }
  if (records.empty() && report_.errors.empty() && !map_.is_plain()) {
    report_.warnings.add_in_map(map_.pointer, "none of its rows is imported");
  }
  return records;
}

bool Table::admits(const Record& record, const std::string& pointer) const {
  const Row& row = *record.row;
  if (map_.new_ids == NewIds::kSkip) return false;
  if (map_.new_ids == NewIds::kRefuse) {
    report_.errors.add(id_place(row), fmt::format("neither the ruleset nor an earlier table has {}", quote(record.id)),
                       pointer);
    return false;
  }
  // Some exporters switch a row off in its first column, wherever the id is.
  for (const Cell* cell : {row.find(layout_->key), map_.is_plain() || !has_own_id(row) ? nullptr : row.find(0)}) {
    const std::string_view prefix = cell == nullptr || map_.skip_prefixes ? "" : switch_off_prefix(cell->text);
    if (prefix.empty()) continue;
    const std::string remedy =
        map_.is_plain() ? "start it with # if it is, or write the id in double quotes"
                        : fmt::format(R"(give "skip_prefixes": ["#", "{}"] if it is, or ["#"] if not)", prefix);
    report_.errors.add({&sheet_, row.index, cell->column},
                       fmt::format("a row that starts with {} may be switched off; {}", prefix, remedy), pointer);
    return false;
  }
  const bool name_will_do = section_ == "attributes" || section_ == "variables" || section_ == "states";
  if (map_.is_plain() && is_summary(record.id)) {
    warn_of_summary(row, pointer);
  } else if (!name_will_do &&
             (map_.is_plain() ? !has_values(row) : row.cells.size() == 1 && !layout_->value_columns.empty())) {
    report_.warnings.add(id_place(row), "this row has only an id; if it is a heading or a note, " + how_to_leave_out(),
                         pointer);
  }
  return true;
}

std::optional<Place> Table::own_cell(const Row& row, std::string_view pointer) const {
  for (const auto& [place, column] : layout_->columns) {
    const Target& target = column.targets.front();
    if (target.rest.empty() && pointer_of(target.start.steps) == pointer) return Place{&sheet_, row.index, place};
  }
  return std::nullopt;
}

}  // namespace riposte::tables
