#include "service/spreadsheets/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/numbers.hpp"
#include "service/spreadsheets/values.hpp"

namespace riposte::tables {
namespace {

bool is_comment(const Cell& cell) { return cell.kind == Cell::Kind::kText && cell.text.starts_with('#'); }

/// The most values that a cell can become.
std::size_t values_in(const Cell& cell, const Shape& shape) {
  if (!shape.list && !shape.object) return 1;
  return 1 + std::ranges::count_if(cell.text, [](char c) { return c == ',' || c == '|' || c == '[' || c == '{'; });
}

/// Sets one row's values, which come in order of path.
class Setter {
 public:
  Setter(Json& definition, Allowance& values) : definition_(definition), values_(values) {}

  /// Gives the steps that it took.
  std::vector<Step> set(const std::vector<Step>& steps, Json value) {
    const std::size_t shared = std::ranges::mismatch(steps, last_).in1 - steps.begin();
    if (shared == last_.size() && last_is_plain_) {
      throw Unreadable(fmt::format("this row's {} is a single value, with no parts", quote(heading_of(last_))));
    }
    taken_.resize(shared);
    Json* here = &definition_;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (i >= shared) taken_.push_back(steps[i]);
      here = &child(*here, taken_[i]);
    }
    last_ = steps;
    last_is_plain_ = !value.is_array() && !value.is_object();
    here->assign(std::move(value));
    return taken_;
  }

 private:
  Json& child(Json& parent, Step& step) {
    // Under `meta` or `rows`, only what is there already tells a list from an object.
    if (const auto index = parse_integer(step.key); index >= 0 && parent.is_array()) step.index = *index;
    if (step.index ? !parent.is_array() : !parent.is_object()) {
      parent.assign(step.index ? Json::array() : Json::object());
    }
    if (step.index >= parent.children().size()) {
      values_.spend(1, 0);
      step = {.index = parent.children().size(), .key = std::to_string(parent.children().size())};
      parent.push_back({});
    }
    if (Json* found = parent.find_pointer(pointer_to("", step.key))) return *found;
    values_.spend(1, step.key.size());
    return parent.set(step.key, {});
  }

  Json& definition_;
  Allowance& values_;
  std::vector<Step> last_;
  std::vector<Step> taken_;
  bool last_is_plain_ = false;
};

bool is_within(std::string_view pointer, std::string_view parent) {
  return pointer.starts_with(parent) && (pointer.size() == parent.size() || pointer[parent.size()] == '/');
}

}  // namespace

Table::Table(const Sheet& sheet, std::string_view section, const Json& ruleset, Report& report)
    : sheet_(sheet), header_(*sheet.header()), report_(report), id_column_(header_.id_heading()->column) {
  read_header(section, ruleset);
  check_unnamed_columns();
  doubts_points_ = has_decimal_commas();
}

void Table::read_header(std::string_view section, const Json& ruleset) {
  const Shape entry = Shape::entry_of(section);
  std::map<std::vector<Step>, std::uint32_t> by_path{{{{.key = "id"}}, id_column_}};
  std::size_t faults = 0;
  for (const Cell& cell : header_.cells) {
    // Each costs a search for the likely name, and no more would be listed.
    if (faults > limits::kListedFaults) break;
    if (cell.column == id_column_ || is_comment(cell)) continue;
    try {
      if (cell.kind == Cell::Kind::kBroken) throw Unreadable(cell.text);
      const bool is_id = equal_ignoring_case(cell.text, "id");
      Path path = is_id ? Path{.steps = {{.key = "id"}}} : read_path(cell.text, entry, ruleset);
      if (const auto [first, is_new] = by_path.emplace(path.steps, cell.column); !is_new) {
        throw Unreadable(fmt::format("duplicate column {}; the first is at {}", quote(cell.text),
                                     cell_name(header_.index, first->second)));
      }
      columns_[cell.column].path = std::move(path);
    } catch (const Unreadable& error) {
      report_.errors.add(sheet_, cell_name(header_.index, cell.column), error.what());
      ++faults;
    }
  }
  std::size_t rank = 0;
  for (const auto& [steps, column] : by_path) {
    if (column != id_column_) columns_[column].rank = rank++;
  }
}

void Table::check_unnamed_columns() const {
  std::set<std::uint32_t> seen;
  for (const Row* row : records()) {
    for (const Cell& cell : row->cells) {
      if (header_.find(cell.column) != nullptr || is_comment(cell)) continue;
      if (row->width > header_.width && cell.column >= header_.width) {
        report_.errors.add(
            sheet_, cell_name(row->index, cell.column),
            fmt::format("this row has {} cells and the header has {}; put a cell that holds {} in quotes", row->width,
                        header_.width, quote({&sheet_.delimiter, 1})));
        break;
      }
      if (!seen.insert(cell.column).second) continue;
      report_.warnings.add(sheet_, cell_name(row->index, cell.column), "this column has no name, so it is left out");
    }
  }
}

/// Where decimals may have commas, a point may separate thousands.
bool Table::has_decimal_commas() const {
  bool has_points = false;
  for (const Row* row : records()) {
    for (const Cell& cell : row->cells) {
      if (cell.kind != Cell::Kind::kText || cell.text.find_first_of(".,") == std::string::npos) continue;
      const auto column = columns_.find(cell.column);
      const auto number =
          column != columns_.end() && column->second.path.shape.number ? read_number(cell.text) : std::nullopt;
      if (!number || !number->as_thousands.empty()) continue;
      if (number->mark == ',') return true;
      has_points |= number->mark == '.';
    }
  }
  return (sheet_.delimiter == ';' || sheet_.delimiter == '\t') && !has_points;
}

std::vector<const Row*> Table::records() const {
  const auto repeats_heading = [&](const Cell& cell) {
    const Cell* heading = header_.find(cell.column);
    return heading != nullptr && heading->text == cell.text;
  };
  std::vector<const Row*> rows;
  for (const Row& row : sheet_.rows) {
    if (row.index <= header_.index || is_comment(row.cells.front())) continue;
    if (row.find(id_column_) == nullptr || !std::ranges::all_of(row.cells, repeats_heading)) rows.push_back(&row);
  }
  return rows;
}

bool Table::has_only_id(const Row& row) const {
  return std::ranges::none_of(row.cells, [&](const Cell& cell) { return columns_.contains(cell.column); });
}

std::optional<std::string> Table::id_of(const Row& row) const {
  try {
    if (const Cell* cell = row.find(id_column_)) return read_id(*cell);
    if (!has_only_id(row)) throw Unreadable("this row has no id; start it with # to leave it out");
  } catch (const Unreadable& error) {
    report_.errors.add(sheet_, id_cell(row), error.what());
  }
  return std::nullopt;
}

Table::Moves Table::apply(const Row& row, const std::string& pointer, Json& definition, Allowance& values) const {
  std::vector<std::pair<const Column*, const Cell*>> given;
  for (const Cell& cell : row.cells) {
    if (const auto found = columns_.find(cell.column); found != columns_.end())
      given.emplace_back(&found->second, &cell);
  }
  std::ranges::sort(given, {}, [](const auto& pair) { return pair.first->rank; });

  Moves moves;
  Setter setter{definition, values};
  for (const auto& [column, cell] : given) {
    const auto& [steps, shape] = column->path;
    values.spend(values_in(*cell, shape) - 1, 0);
    try {
      const std::vector<Step> taken = setter.set(steps, read_value(*cell, shape, doubts_points_));
      if (taken != steps) moves[cell->column] = pointer_of(taken);
    } catch (const Unreadable& error) {
      report_.errors.add(sheet_, cell_name(row.index, cell->column), error.what(), pointer + pointer_of(steps));
    }
  }
  return moves;
}

std::string Table::cell_for(const Row& row, const Moves& moves, std::string_view pointer) const {
  std::uint32_t best = id_column_;
  std::size_t best_fit = 0;
  for (const auto& [number, column] : columns_) {
    const std::string place = moves.contains(number) ? moves.at(number) : pointer_of(column.path.steps);
    const bool filled = row.find(number) != nullptr;
    // From worst to best: a part of it, its own empty cell, and the nearest filled cell that holds it.
    std::size_t fit = 0;
    if (filled && !pointer.empty() && is_within(place, pointer)) fit = 1;
    if (place == pointer) fit = 2;
    if (filled && is_within(pointer, place)) fit = 3 + place.size();
    if (fit > best_fit) best = number;
    best_fit = std::max(best_fit, fit);
  }
  return cell_name(row.index, best);
}

}  // namespace riposte::tables
