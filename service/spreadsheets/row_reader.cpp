#include "service/spreadsheets/row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/numbers.hpp"
#include "service/spreadsheets/values.hpp"

namespace riposte::tables {
namespace {

/// The most values that a cell can become, beside itself.
std::size_t values_in(std::string_view text) {
  // 0xBD is in a full-width bar.
  return std::ranges::count_if(text,
                               [](char c) { return c == ',' || c == '|' || c == '[' || c == '{' || c == '\xBD'; });
}

Json read_as_number(const Cell& cell, bool doubts_points) {
  Shape shape;
  shape.number = true;
  return read_value(cell, shape, doubts_points);
}

/// Where decimals may have commas, a point may separate thousands.
bool has_decimal_commas(const Sheet& sheet, const Layout& layout, std::span<const Row* const> rows) {
  bool has_points = false;
  for (const Row* row : rows) {
    for (const Cell& cell : row->cells) {
      if (cell.kind != Cell::Kind::kText || cell.text.find_first_of(".,") == std::string::npos) continue;
      const auto found = layout.columns.find(cell.column);
      if (found == layout.columns.end() || !found->second.map->split.empty() || found->second.map->is_text) continue;
      const Target& target = found->second.targets.front();
      const auto number = target.start.shape.number || !target.rest.empty() ? read_number(cell.text) : std::nullopt;
      if (!number || !number->as_thousands.empty()) continue;
      if (number->mark == ',') return true;
      has_points |= number->mark == '.';
    }
  }
  return (sheet.delimiter == ';' || sheet.delimiter == '\t') && !has_points;
}

/// What the map has for this text, if anything.
const std::string* stand_in_for(const std::string& text, const ColumnMap& map) {
  if (map.values.empty()) return nullptr;
  const auto found = map.values.find(map.values.contains(text) ? text : without_point_zero(text));
  return found == map.values.end() ? nullptr : &found->second;
}

/// A path is held until its definition is built, and four steps take about as much room as a value.
void spend_on_path(const std::vector<Step>& steps, std::size_t more_steps, Allowance& work) {
  std::size_t bytes = 0;
  for (const Step& step : steps) bytes += step.key.size();
  work.spend(1 + (steps.size() + more_steps) / 4, bytes);
}

/// As far as it is known before the lists are built.
std::vector<Step> steps_before_items(const Target& target) {
  const std::vector<Step>& steps = target.start.steps;
  return {steps.begin(), std::ranges::find(steps, kNewItem, &Step::index)};
}

/// Exporters write a list as `[1,2]`, `{1,2}` or `(1,2)` too.
std::string_view without_brackets(std::string_view text) {
  for (const std::string_view pair : {"[]", "{}", "()"}) {
    if (text.starts_with(pair[0]) && text.find(pair[1]) == text.size() - 1) return text.substr(1, text.size() - 2);
  }
  return text;
}

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80; }

/// Whether a cell between these parts of a formula is an operand, and not in quotes or part of a name.
bool is_operand(std::string_view before, std::string_view after) {
  return std::ranges::count(before, '\'') % 2 == 0 && std::ranges::count(before, '"') % 2 == 0 &&
         (before.empty() || !is_in_word(before.back())) && (after.empty() || !is_in_word(after.front()));
}

/// A cell's text as one operand, whatever the operators around it. It takes a `%` that starts `after` with it.
std::string one_operand(std::string text, std::string_view& after) {
  const bool is_number = read_number(text).has_value();
  if (const std::string_view rest = after.substr(std::min(after.find_first_not_of(' '), after.size()));
      rest.starts_with('%')) {
    if (!is_number)
      throw Unreadable(fmt::format("must be a number, since the map puts % after it, not {}", quote(text)));
    text += '%';
    after = rest.substr(1);
  }
  // A name or an operator needs no brackets, and may not bear them.
  const bool is_bare =
      is_number ? text.front() != '-' : std::ranges::all_of(text, is_in_word) || std::ranges::none_of(text, is_in_word);
  return is_bare ? text : "(" + text + ")";
}

}  // namespace

struct RowReader::Reading {
  const Row& row;
  /// The row's place among those of its definition, from 1.
  std::uint32_t serial;
  /// That of the definition's first row in this table.
  std::uint32_t first_serial;
  const std::string& pointer;
  std::vector<Assignment>& out;
  Allowance& values;
  /// For what a map multiplies: it may send one cell down many long paths.
  Allowance& work;
};

RowReader::RowReader(const Sheet& sheet, const TableMap& map, const Layout& layout, std::span<const Row* const> rows,
                     const Json& ruleset, Findings& errors)
    : sheet_(sheet),
      map_(map),
      layout_(layout),
      ruleset_(ruleset),
      errors_(errors),
      doubts_points_(has_decimal_commas(sheet, layout, rows)) {}

const Cell* RowReader::filled(const Row& row, std::uint32_t column) const {
  const Cell* cell = row.find(column);
  return cell == nullptr || map_.empty.contains(cell->text) ? nullptr : cell;
}

/// Its text is empty when the map gives nothing for it.
Cell RowReader::converted(Cell cell, const ColumnMap& map) const {
  if (cell.kind == Cell::Kind::kBroken) throw Unreadable(cell.text);
  if (const std::string* other = stand_in_for(cell.text, map)) return {cell.column, Cell::Kind::kNumber, *other};
  if (!map.scale) return cell;
  const std::string text = read_as_number(cell, doubts_points_).text();
  if (cell.text.ends_with('%') && std::abs(*map.scale) < 1) {
    throw Unreadable(fmt::format("{} is {} already, and the map would scale it down again", quote(cell.text), text));
  }
  const double scaled = double_of(text) * *map.scale;
  if (!std::isfinite(scaled)) throw Unreadable(fmt::format("{} is too large", quote(cell.text)));
  return {cell.column, Cell::Kind::kNumber, decimal_of(scaled)};
}

std::optional<Cell> RowReader::fill(const Phrase& phrase, const Row& row, Use use) const {
  constexpr std::size_t kLongestPhrase = 1U << 16U;
  Cell whole;
  // The text that follows the last cell, less what that cell took with it.
  std::string_view after = phrase.empty() || phrase.front().is_cell ? "" : std::string_view{phrase.front().text};
  for (std::size_t i = 0; i < phrase.size(); ++i) {
    const Piece& piece = phrase[i];
    if (!piece.is_cell) {
      whole.text += i > 0 && !phrase[i - 1].is_cell ? std::string_view{piece.text} : after;
      continue;
    }
    after = i + 1 == phrase.size() || phrase[i + 1].is_cell ? "" : std::string_view{phrase[i + 1].text};
    const Cell* given = filled(row, piece.column);
    if (given == nullptr) return std::nullopt;
    try {
      static const ColumnMap as_it_is;
      const ColumnMap& map = layout_.maps.contains(piece.column) ? *layout_.maps.at(piece.column) : as_it_is;
      Cell cell = converted(*given, map);
      if (cell.text.empty()) return std::nullopt;
      if (!map_.is_plain() && !map.is_text) cell.text = without_point_zero(cell.text);
      if (use == Use::kText) refuse_if_rounded(cell.text);
      const bool is_part = use == Use::kFormula && phrase.size() > 1;
      const bool is_in_formula = is_part && is_operand(whole.text, after);
      const bool is_number = (is_part ? is_in_formula : use != Use::kText) && read_number(cell.text);
      if (is_in_formula && cell.text.ends_with('%') && without_blanks(after).starts_with('%'))
        throw Unreadable(fmt::format("{} has a % already, and the map puts another after it", quote(cell.text)));
      // A formula or a key needs 12.5 for `12,5`.
      const std::size_t odd = is_part ? cell.text.find_first_not_of("-0123456789%") : cell.text.find_first_of(",. ");
      if (is_number && odd != std::string::npos) {
        cell = {cell.column, Cell::Kind::kNumber, read_as_number(cell, doubts_points_).text()};
      }
      if (phrase.size() == 1) return cell;
      whole.text += is_in_formula ? one_operand(std::move(cell.text), after) : cell.text;
      if (whole.text.size() > kLongestPhrase) throw Unreadable("too large: the limit is 64 KiB for text made of cells");
    } catch (const Unreadable& error) {
      throw Unreadable(error.what(), cell_name(row.index, piece.column));
    }
  }
  return whole;
}

Path RowReader::follow(const Target& target, const Reading& reading) const {
  if (!map_.is_plain()) spend_on_path(target.start.steps, target.rest.size(), reading.work);
  Path path = target.start;
  for (const Phrase& part : target.rest) {
    if (part.empty()) {
      path.add_item();
      continue;
    }
    const auto piece = std::ranges::find_if(part, &Piece::is_cell);
    const std::string cell = piece == part.end() ? "" : cell_name(reading.row.index, piece->column);
    const auto name = fill(part, reading.row, path.shape.list ? Use::kIndex : Use::kText);
    if (!name) throw Unreadable("this cell is empty, and the map needs it to place the row's values", cell);
    reading.work.spend(0, name->text.size());
    try {
      if (errors_.is_full()) throw Unreadable("");
      path.add(name->text, ruleset_);
    } catch (const Unreadable& error) {
      throw Unreadable(error.what(), cell);
    }
    // A cell numbers a list's items only to order them, since it may count from 1 or leave gaps.
    if (Step& step = path.steps.back(); step.index && !cell.empty()) {
      step = {kNewItem,
              {0, static_cast<std::uint32_t>(*step.index >> 32U), static_cast<std::uint32_t>(*step.index)},
              step.key};
    }
  }
  for (Step& step : path.steps) {
    if (step.index == kNewItem && step.key == kItemMark) step.order = {reading.serial};
  }
  return path;
}

void RowReader::read(std::span<const Row* const> rows, std::uint32_t earlier, const std::string& pointer,
                     std::vector<Assignment>& out, Allowance& values, Allowance& work) const {
  std::uint32_t serial = earlier;
  for (const Row* row : rows) read_row({*row, ++serial, earlier + 1, pointer, out, values, work});
}

void RowReader::read_row(const Reading& reading) const {
  // A cell that several paths need has its fault once.
  std::set<std::string> reported;
  const auto attempt = [&](std::uint32_t column, const Target& target, const auto& step) {
    const std::size_t earlier = reading.out.size();
    try {
      step();
    } catch (const Unreadable& error) {
      std::string cell = error.cell().empty() ? cell_name(reading.row.index, column) : error.cell();
      if (!reported.insert(cell).second) return;
      std::vector<Step> steps = steps_before_items(target);
      errors_.add(sheet_, std::move(cell), error.what(), reading.pointer + pointer_of(steps));
      if (reading.out.size() > earlier || !error.cell().empty()) return;
      reading.out.push_back({std::move(steps), std::nullopt, {&sheet_, reading.row.index, column}});
    }
  };
  const std::size_t from_columns = reading.out.size();
  for (const Cell& cell : reading.row.cells) {
    if (map_.empty.contains(cell.text)) continue;
    for (auto [each, end] = layout_.columns.equal_range(cell.column); each != end; ++each) {
      const Column& column = each->second;
      attempt(cell.column, column.targets.front(), [&] { read_cell(cell, column, reading); });
    }
  }
  for (const Fixture& fixture : layout_.fixtures) {
    attempt(layout_.key, fixture.target, [&] { read_fixture(fixture, from_columns, reading); });
  }
}

void RowReader::read_cell(const Cell& cell, const Column& column, const Reading& reading) const {
  const std::vector<std::string>& separators = column.map->split;
  if (!map_.is_plain()) reading.work.spend(0, cell.text.size());
  if (separators.empty() || cell.kind == Cell::Kind::kBroken) {
    return read_part(cell, column, column.targets.front(), 0, reading);
  }
  if (std::ranges::count(separators, ",") > 0) refuse_joined_numbers(cell);
  const std::size_t paths = column.targets.size();
  const auto read_at = [&](std::string_view text, std::size_t path, std::size_t item) {
    if (text.empty() || map_.empty.contains(std::string(text))) return;
    read_part({cell.column, cell.kind, std::string(text)}, column, column.targets[path], item, reading);
  };
  const auto refuse = [&](std::string_view text, std::size_t count) {
    throw Unreadable(fmt::format("{} has {} value{}, and the map has {} paths for them", quote(text), count,
                                 count == 1 ? "" : "s", paths));
  };
  std::vector<std::string_view> parts = split_at(without_brackets(cell.text), separators.front());
  if (parts.back().empty() && (parts.size() - 1) % paths == 0) parts.pop_back();
  if (separators.size() == 1 && parts.size() % paths != 0) refuse(cell.text, parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (separators.size() == 1) {
      read_at(parts[i], i % paths, i / paths);
      continue;
    }
    const std::vector<std::string_view> inner = split_at(without_brackets(parts[i]), separators.back());
    if (inner.size() > paths) refuse(parts[i], inner.size());
    for (std::size_t path = 0; path < inner.size(); ++path) read_at(inner[path], path, i);
  }
}

void RowReader::read_part(const Cell& part, const Column& column, const Target& target, std::uint32_t item,
                          const Reading& reading) const {
  const ColumnMap& map = *column.map;
  const bool is_split = !map.split.empty();
  if (const std::string* other = stand_in_for(part.text, map); other != nullptr && other->empty()) return;
  Path path = follow(target, reading);
  // Under `meta` anything may be a list, so there a path's own `[]` takes the values.
  const bool takes_list = path.shape.list && (!path.shape.anything || !target.adds_items);
  const bool gathers = takes_list && (column.repeats || (is_split && column.targets.size() == 1));
  if (const std::size_t count = steps_to_last_item(path.steps); count > 0) {
    path.steps[count - 1].order = {reading.serial, column.group, column.occurrence, gathers ? 0 : item};
  }
  Shape shape = path.shape;
  if (gathers) {
    path.add_item();
    // A list that each of an id's rows repeats is one list.
    path.steps.back().order = {reading.first_serial, column.group, part.column, item};
    if (is_split || map.scale) shape = path.shape;
  }
  // It is added before it is read, so that the check's faults about its absence can be left out.
  reading.out.push_back(
      {std::move(path.steps), std::nullopt, {&sheet_, reading.row.index, part.column}, target.own_keys});
  Cell cell = converted(part, map);
  const auto is_id = [&](const Shape& each) { return each.text && !each.prose && !each.number && !map.is_text; };
  if (!map_.is_plain() && cell.text.ends_with(".0") && is_id(shape.list ? shape.item() : shape)) {
    cell.text = without_point_zero(cell.text);
  }
  if ((is_split || target.adds_items) && is_id(shape) && cell.text.find('"') == std::string::npos &&
      holds_a_separator(cell.text)) {
    throw Unreadable(
        fmt::format("{} may be one item or several; give the map a 'split' for it, or 'text'", quote(cell.text)));
  }
  reading.values.spend(shape.list || shape.object ? values_in(cell.text) : 0,
                       map.values.empty() ? 0 : cell.text.size());
  Json value = map.is_text ? Json::string(cell.text) : read_value(cell, shape, doubts_points_);
  if (!gathers || is_split || !value.is_array()) {
    reading.out.back().value = std::move(value);
    return;
  }
  // One of several columns may itself hold several items.
  const Assignment first = std::move(reading.out.back());
  reading.out.pop_back();
  for (const Json& each : value.children()) {
    spend_on_path(first.steps, 0, reading.work);
    reading.out.push_back({first.steps, each, first.place, first.own_keys});
    reading.out.back().steps.back().order.back() = item++;
  }
}

void RowReader::read_fixture(const Fixture& fixture, std::size_t from_columns, const Reading& reading) const {
  reading.work.spend(0, 1 + fixture.phrase.size());
  const auto is_empty = [&](const Piece& piece) {
    return piece.is_cell && filled(reading.row, piece.column) == nullptr;
  };
  if (std::ranges::any_of(fixture.phrase, is_empty)) return;
  const Path path = follow(fixture.target, reading);
  Json value = fixture.map->value;
  if (!fixture.phrase.empty()) {
    const auto text =
        fill(fixture.phrase, reading.row, path.shape.number && !path.shape.anything ? Use::kFormula : Use::kText);
    if (!text) return;
    reading.values.spend(values_in(text->text), text->text.size());
    value = read_value(*text, path.shape, doubts_points_);
  }

  const std::size_t count = steps_to_last_item(path.steps);
  std::set<std::vector<Step>> paths;
  if (count > 0) reading.work.spend(0, reading.out.size() - from_columns);
  for (std::size_t i = from_columns; count > 0 && i < reading.out.size(); ++i) {
    if (!shares_list(reading.out[i].steps, path.steps)) continue;
    spend_on_path(path.steps, 0, reading.work);
    std::vector<Step> steps = path.steps;
    std::copy_n(reading.out[i].steps.begin(), count, steps.begin());
    paths.insert(std::move(steps));
  }
  if (paths.empty() && !fixture.joins_columns) paths.insert(path.steps);

  const auto cell = std::ranges::find_if(fixture.phrase, &Piece::is_cell);
  const Place place{&sheet_, reading.row.index, cell == fixture.phrase.end() ? layout_.key : cell->column};
  const std::string text = value.dump();
  for (const std::vector<Step>& steps : paths) {
    reading.values.spend(value.children().empty() ? 0 : values_in(text), text.size());
    reading.out.push_back({steps, value, place, fixture.target.own_keys});
  }
}

}  // namespace riposte::tables
