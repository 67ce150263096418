#include "service/cli/export_tables.hpp"

#include <algorithm>

#include "resolver/log/result_writer.hpp"
#include "service/base/encoding.hpp"
#include "service/search/battle_columns.hpp"
#include "service/search/result_tables.hpp"
#include "service/search/search.hpp"

namespace riposte {
namespace {

constexpr std::string_view kEventColumns =
    "seq round type cause depth source target skill buff amount units outcome reason order extra targets cell "
    "damage_type absorbed overkill hp breakdown resource value covers instance stacks duration shield passive pointer "
    "max_hp max row slot template rank cooldown charges variable turns resumes path zone trap rounds cells projectile "
    "flight node forgets wave name";
constexpr std::string_view kAttackPointers =
    "/id /status /arena /season /created_at /settled_at /failed_at /settlement /attacker/id /attacker/before "
    "/attacker/after "
    "/defender/id /defender/before /defender/after /outcome /battle /battles /best_of /revenge_of /tags /cause";
constexpr std::string_view kRatingPointers =
    "/id /at /arena /season /player /group /kind /before /after /change /attack";

std::vector<std::string_view> pointers_of(ResultKind kind) {
  return split(kind == ResultKind::kAttack ? kAttackPointers : kRatingPointers, ' ');
}

}  // namespace

std::vector<std::string> battle_export_columns() {
  std::vector<std::string> columns;
  for (const BattleColumn& column : battle_columns()) {
    if (column.cell != nullptr) columns.emplace_back(column.name);
  }
  return columns;
}

std::vector<Cell> battle_cells(const BattleRow& row, const Result* result) {
  std::vector<Cell> cells;
  for (const BattleColumn& column : battle_columns()) {
    if (column.cell != nullptr) cells.push_back(column.cell(row, result));
  }
  return cells;
}

std::vector<std::string> event_export_columns() {
  std::vector<std::string> columns{"battle_id"};
  for (const std::string_view name : split(kEventColumns, ' ')) columns.emplace_back(name);
  columns.emplace_back("more");
  return columns;
}

void print_event_cells(RowPrinter& csv, const BattleRow& row, const Result& result) {
  const ResultTable& table = events_table();
  static const std::vector<std::string> columns = event_export_columns();
  static const auto places = list_of(table.columns, [](const std::string& name) -> std::size_t {
    return std::ranges::find(columns, name) - columns.begin();
  });
  std::vector<Cell> cells(columns.size(), row.id);
  for (Seq seq = 0; seq < table.size(result); ++seq) {
    std::vector<std::string_view> others;
    for (std::size_t column = 0; column < places.size(); ++column) {
      Cell cell = table.cell(result, seq, column);
      if (places[column] < cells.size()) {
        cells[places[column]] = std::move(cell);
      } else if (cell != Cell{}) {
        others.emplace_back(table.columns[column]);
      }
    }
    cells.back() = {};
    if (!others.empty()) {
      JsonWriter out;
      write_event(out, result.log, seq);
      const Json event = Json::parse(out.take());
      JsonWriter more;
      more.begin_object();
      for (const std::string_view name : others) more.member(name, event.at(name));
      cells.back() = more.end_object().take();
    }
    csv.add(cells);
  }
}

std::string battle_line(const BattleRow& row, const Result* result) {
  JsonWriter out;
  if (result == nullptr) {
    write_listed_battle(out, row);
  } else {
    write_listed_head(out.begin_object(), row);
    write_summary(out.member("engine", result->engine), *result);
    out.end_object();
  }
  return out.take() + '\n';
}

std::string event_lines(const BattleRow& row, const Result& result) {
  std::string lines;
  for (Seq seq = 0; seq < result.log.events.size(); ++seq) {
    JsonWriter event;
    write_event(event, result.log, seq);
    lines.append(R"({"battle_id":")").append(row.id).append("\",").append(event.take(), 1) += '\n';
  }
  return lines;
}

std::vector<std::string> arena_export_columns(ResultKind kind) {
  return list_of(pointers_of(kind), [](std::string_view pointer) {
    std::string name{pointer.substr(1)};
    std::ranges::replace(name, '/', '_');
    return name;
  });
}

std::vector<Cell> arena_cells(ResultKind kind, const Json& item) {
  return list_of(pointers_of(kind), [&](std::string_view pointer) -> Cell {
    const Json* value = item.find_pointer(pointer);
    if (value == nullptr) return {};
    if (!value->is_number()) return value->is_string() ? value->text() : value->dump();
    const auto whole = parse_integer(value->text());
    return whole ? Cell{*whole} : Cell{std::stod(value->text())};
  });
}

}  // namespace riposte
