#include "service/spreadsheets/survey.hpp"

#include <algorithm>

#include "service/spreadsheets/map.hpp"
#include "service/spreadsheets/numbers.hpp"
#include "service/spreadsheets/row_kinds.hpp"

namespace riposte::tables {
namespace {

constexpr std::size_t kRowsSurveyed = 20;

bool holds_number(const Cell& cell) { return read_number(cell.text).has_value(); }

/// Some exporters say what each of the top rows is in its first cell.
bool is_marked_header(const Row& row) {
  const Cell& mark = row.cells.front();
  return row.cells.size() > 1 && (mark.starts_with("##var") || mark.starts_with("##field") || mark.starts_with("##+"));
}

std::vector<std::uint32_t> guess_header(const Sheet& sheet) {
  const auto rows = std::span{sheet.rows}.first(std::min(sheet.rows.size(), kRowsSurveyed));
  std::size_t widest = 0;
  for (const Row& row : rows) widest = std::max(widest, row.cells.size());
  const auto could_be = [&](const Row& row) {
    if (row.cells.front().starts_with("##type") || row.cells.front().starts_with("##comment")) return false;
    return is_marked_header(row) || row.id_heading() != nullptr || 2 * row.cells.size() > widest;
  };
  const auto found = std::ranges::find_if(rows, could_be);
  const Row& top = found == rows.end() ? rows.front() : *found;
  std::vector<std::uint32_t> levels = levels_from(sheet, top);
  for (const Row& row : rows) {
    if (row.index > levels.back() && levels.size() < kMostHeaderLevels && is_marked_header(row)) {
      levels.push_back(row.index);
    }
  }
  return levels;
}

std::vector<SurveyedColumn> named_columns(const Header& header) {
  std::vector<SurveyedColumn> columns;
  std::set<std::string_view> seen;
  for (const auto& [place, heading] : header.headings()) {
    if (heading.broken || heading.name.starts_with('#') || !seen.insert(heading.name).second) continue;
    const bool is_plain = heading.name != "*" && heading.name.find_first_of("{}") == std::string::npos;
    columns.push_back({heading.name, is_plain ? heading.name : "$" + column_name(place), header.find(heading.name)});
  }
  return columns;
}

/// A sheet that lies on its side has a name at the start of each row, and a value at its end.
std::vector<SurveyedColumn> sideways_columns(const Sheet& sheet) {
  const std::uint32_t last = sheet.rows.back().cells.back().column;
  return {{"name", "$A", {0}}, {"value", "$" + column_name(last), {last}}};
}

void gather_cells(std::span<const Row* const> rows, Survey& survey) {
  std::map<std::uint32_t, SurveyedColumn*> by_place{{survey.key.places.front(), &survey.key}};
  for (SurveyedColumn& column : survey.columns) {
    for (const std::uint32_t place : column.places) by_place.emplace(place, &column);
  }
  std::map<std::string_view, const Row*> first_rows;
  const Row* first = nullptr;
  for (const Row* row : rows) {
    if (const Cell* id = row->find(survey.key.places.front())) first = first_rows.emplace(id->text, row).first->second;
    for (const Cell& cell : row->cells) {
      const auto column = by_place.find(cell.column);
      if (column == by_place.end()) continue;
      survey.has_nulls |= cell.text == "null";
      if (cell.text != "null") column->second->cells.push_back(&cell);
      if (first == nullptr || first == row) continue;
      const Cell* earlier = first->find(cell.column);
      survey.spans_rows = true;
      column->second->varies |= earlier == nullptr || earlier->text != cell.text;
    }
  }
}

}  // namespace

bool SurveyedColumn::has_only_numbers() const {
  return !cells.empty() && std::ranges::all_of(cells, [](const Cell* cell) { return holds_number(*cell); });
}

Survey survey_sheet(const Sheet& sheet, Allowance& work) {
  const Cell& corner = sheet.rows.front().cells.front();
  const bool is_sideways = corner.starts_with("##") && corner.text.find("#column") != std::string::npos;
  Survey survey{.header = is_sideways ? std::vector<std::uint32_t>{} : guess_header(sheet)};
  const Header header{sheet, survey.header, work};
  survey.columns = is_sideways ? sideways_columns(sheet) : named_columns(header);
  if (survey.columns.empty()) survey.columns.push_back({"id", "$A", {0}});

  auto key = std::ranges::find(survey.columns, "id", [](const SurveyedColumn& column) { return folded(column.name); });
  if (key == survey.columns.end()) key = survey.columns.begin();
  survey.key = std::move(*key);
  survey.columns.erase(key);
  const std::uint32_t key_place = survey.key.places.front();
  if (survey.key.places.size() > 1) survey.key.reference = "$" + column_name(key_place);

  std::vector<const Row*> rows;
  for (const Row& row : sheet.rows_from(header.end())) {
    // Rows above the first id can only be part of the head.
    if (rows.empty() && row.find(key_place) == nullptr && !row.cells.front().starts_with("#")) {
      survey.skip_rows = row.index + 1 - header.end();
      continue;
    }
    std::string_view prefix;
    for (const Cell* cell : {row.find(0), row.find(key_place)}) {
      if (cell != nullptr && prefix.empty()) prefix = switch_off_prefix(cell->text);
    }
    if (!prefix.empty()) survey.skip_prefixes.insert({"#", prefix});
    if (prefix.empty() && !row.cells.front().starts_with("#")) rows.push_back(&row);
  }
  const HeadRows head = find_head_rows(rows, key_place, [&](std::uint32_t column) {
    const Cell* last = rows.back()->find(column);
    return column != key_place && last != nullptr && holds_number(*last);
  });
  if (head.count > 0) survey.skip_rows = rows[head.count - 1]->index + 1 - header.end();
  gather_cells(std::span{rows}.subspan(head.count), survey);
  return survey;
}

}  // namespace riposte::tables
