#include <fmt/format.h>

#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/encoding.hpp"
#include "service/battles/battle_blob.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/row_printer.hpp"
#include "service/search/battle_columns.hpp"
#include "service/search/filters.hpp"
#include "service/search/result_tables.hpp"
#include "service/search/search.hpp"

namespace riposte {
namespace {

using Format = RowPrinter::Format;

struct ExportArguments {
  std::string database;
  std::string format = "ndjson";
  bool events = false;
  /// In the order of `kFilterNames`.
  std::array<std::vector<std::string>, kFilterNames.size()> filters;
};

/// The placeholder and the help of each, in the order of `kFilterNames`.
constexpr std::array<std::array<const char*, 2>, kFilterNames.size()> kFilterHelp{{
    {"ID", "Only battles with a side of this id; may repeat"},
    {"WORD", "party, enemy or draw"},
    {"NAME", "A ruleset's name, name@version or hash"},
    {"NAME", "Only attacks in this arena"},
    {"WORD", "finished, waiting or issued"},
    {"NAME", "Only battles with a unit of this template; may repeat"},
    {"NAME", "Only battles in which this skill was cast; may repeat"},
    {"KEY:VALUE", "Only battles with this tag; may repeat"},
    {"TIME", "Created at or after this time, such as 2030-01-31T12:00:00Z"},
    {"TIME", "Created before this time"},
}};

BattleFilter filter_of(const ExportArguments& arguments) {
  BattleFilter filter;
  std::string faults;
  for (std::size_t i = 0; i < kFilterNames.size(); ++i) {
    for (const std::string& value : arguments.filters[i]) {
      const auto fault = is_plain_text(value) ? add_filter(filter, kFilterNames[i], value) : "is not UTF-8 text";
      if (fault) faults += fmt::format("{}riposte: --{} {}", faults.empty() ? "" : "\n", kFilterNames[i], *fault);
    }
  }
  if (!faults.empty()) throw BadInput(faults);
  return filter;
}

std::vector<std::string> csv_columns(bool events) {
  std::vector<std::string> columns;
  if (events) {
    columns = events_table().columns;
    columns.insert(columns.begin(), "battle_id");
  } else {
    for (const BattleColumn& column : battle_columns()) {
      if (column.cell != nullptr) columns.emplace_back(column.name);
    }
  }
  return columns;
}

void print_battle_csv(RowPrinter& csv, const BattleRow& row, const Result* result) {
  std::vector<Cell> cells;
  for (const BattleColumn& column : battle_columns()) {
    if (column.cell != nullptr) cells.push_back(column.cell(row, result));
  }
  csv.add(cells);
}

void print_events_csv(RowPrinter& csv, const BattleRow& row, const Result& result) {
  const ResultTable& table = events_table();
  std::vector<Cell> cells(table.columns.size() + 1, row.id);
  for (std::size_t seq = 0; seq < table.size(result); ++seq) {
    for (std::size_t column = 1; column < cells.size(); ++column) cells[column] = table.cell(result, seq, column - 1);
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

void export_battles(const ExportArguments& arguments) {
  const Format format = RowPrinter::format_named(arguments.format, Format::kExcel);
  const BattleFilter filter = filter_of(arguments);
  const auto database = open_database_to_read(arguments.database);
  RowPrinter printer{format, csv_columns(arguments.events)};
  const bool csv = format != Format::kNdjson;

  const auto print_battle = [&](const BattleRow& row) {
    std::optional<Result> result;
    if (row.is_finished()) {
      const auto blob = database->read([&](Connection& db) { return store::find_battle_blob(db, row.seq); });
      if (!blob) return;  // It was pruned a moment ago.
      result = (arguments.events ? decode_result : decode_summary)(unpack_battle(*blob).result);
    }
    const Result* known = result ? &*result : nullptr;
    if (!arguments.events)
      return csv ? print_battle_csv(printer, row, known) : printer.add_text(battle_line(row, known));
    if (result) csv ? print_events_csv(printer, row, *result) : printer.add_text(event_lines(row, *result));
  };
  std::int64_t damaged = 0;
  visit_battles(*database, filter, {.oldest_first = true}, [&](const BattleRow& row) {
    try {
      print_battle(row);
    } catch (const DamagedBlob& error) {
      fmt::print(stderr, "riposte: battle {} is damaged: {}\n", row.id, error.what());
      ++damaged;
    }
  });
  printer.finish();
  if (damaged > 0) throw std::runtime_error(fmt::format("damaged battles left out: {}", damaged));
}

}  // namespace

Subcommand export_command() {
  const auto given = std::make_shared<ExportArguments>();
  Subcommand command{
      .name = "export",
      .summary = "Print stored battles or their events, oldest first",
      .options = {database_option(given->database),
                  {"--events", &given->events, "A row for each event, not for each battle"},
                  {"--format", &given->format, "ndjson, csv, or excel: CSV with a byte-order mark", "NAME"}},
      .run = [given] { export_battles(*given); }};
  for (std::size_t i = 0; i < kFilterNames.size(); ++i) {
    const auto [value_name, help] = kFilterHelp[i];
    command.options.push_back({fmt::format("--{}", kFilterNames[i]), &given->filters[i], help, value_name});
  }
  return command;
}

}  // namespace riposte
