#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/encoding.hpp"
#include "service/battles/battle_blob.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/export_tables.hpp"
#include "service/cli/files.hpp"
#include "service/cli/row_printer.hpp"
#include "service/records/results.hpp"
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
  std::string what = "battles";
  std::string resume_path;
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
    {"WORD", "won, lost or drew: how it ended for the one --participant"},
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
  if (const auto fault = check_result_filter(filter); fault && faults.empty()) faults = "riposte: --result " + *fault;
  if (!faults.empty()) throw BadInput(faults);
  return filter;
}

std::string read_cursor(const std::string& path) {
  return path.empty() || !std::filesystem::exists(path) ? "" : std::string{trimmed(read_file(path))};
}

/// Call it once the rows are out: a failure before then gives them again, and loses none.
void save_cursor(const std::string& path, const std::string& cursor) {
  if (path.empty() || cursor.empty()) return;
  const std::string draft = path + ".new";
  if (!(std::ofstream{draft} << cursor << '\n' << std::flush)) throw std::runtime_error("cannot write " + quote(draft));
  std::filesystem::rename(draft, path);
}

void export_from_arenas(const ExportArguments& arguments, ResultKind kind) {
  if (arguments.events || !std::ranges::all_of(arguments.filters, [](const auto& values) { return values.empty(); })) {
    throw BadInput("riposte: --events and the filters are for battles alone");
  }
  const Format format = RowPrinter::format_named(arguments.format, Format::kExcel);
  const auto database = open_database_to_read(arguments.database);
  RowPrinter printer{format, arena_export_columns(kind)};
  const std::string cursor = visit_results(
      *database, kind, read_cursor(arguments.resume_path), [&](const ResultSubjects& subjects, const ResultRow& row) {
        JsonWriter out;
        subjects.write_arena_subject(out, row);
        format == Format::kNdjson ? printer.add_text(out.take() + '\n')
                                  : printer.add(arena_cells(kind, Json::parse(out.take())));
      });
  printer.finish();
  save_cursor(arguments.resume_path, cursor);
}

void export_battles(const ExportArguments& arguments) {
  const Format format = RowPrinter::format_named(arguments.format, Format::kExcel);
  const BattleFilter filter = filter_of(arguments);
  const auto database = open_database_to_read(arguments.database);
  RowPrinter printer{format, arguments.events ? event_export_columns() : battle_export_columns()};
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
      return csv ? printer.add(battle_cells(row, known)) : printer.add_text(battle_line(row, known));
    if (result) csv ? print_event_cells(printer, row, *result) : printer.add_text(event_lines(row, *result));
  };
  std::int64_t damaged = 0;
  const auto visit = [&](const BattleRow& row) {
    try {
      print_battle(row);
    } catch (const DamagedBlob& error) {
      fmt::print(stderr, "riposte: battle {} is damaged: {}\n", row.id, error.what());
      ++damaged;
    }
  };
  std::string cursor = read_cursor(arguments.resume_path);
  if (arguments.resume_path.empty()) {
    visit_battles(*database, filter, {.oldest_first = true}, visit);
  } else {
    cursor = visit_results(*database, ResultKind::kBattle, cursor,
                           [&](const ResultSubjects& subjects, const ResultRow& row) {
                             if (store::matches(filter, *subjects.battle(row))) visit(*subjects.battle(row));
                           });
  }
  printer.finish();
  save_cursor(arguments.resume_path, cursor);
  if (damaged > 0) throw std::runtime_error(fmt::format("damaged battles left out: {}", damaged));
}

void run_export(const ExportArguments& arguments) {
  if (arguments.what == "battles") return export_battles(arguments);
  if (arguments.what == "attacks") return export_from_arenas(arguments, ResultKind::kAttack);
  if (arguments.what == "ratings") return export_from_arenas(arguments, ResultKind::kRating);
  throw BadInput("riposte: --what is battles, attacks or ratings, not " + quote(arguments.what));
}

}  // namespace

Subcommand export_command() {
  const auto given = std::make_shared<ExportArguments>();
  Subcommand command{
      .name = "export",
      .summary = "Print stored battles, their events, attacks or ratings, oldest first",
      .options = {database_option(given->database),
                  {"--what", &given->what, "battles, attacks or ratings", "WORD"},
                  {"--resume", &given->resume_path,
                   "Only what has ended since the last run with this file, which keeps the place", "FILE"},
                  {"--events", &given->events, "A row for each event, not for each battle"},
                  {"--format", &given->format, "ndjson, csv, or excel: CSV with a byte-order mark", "NAME"}},
      .run = [given] { run_export(*given); }};
  for (std::size_t i = 0; i < kFilterNames.size(); ++i) {
    const auto [value_name, help] = kFilterHelp[i];
    command.options.push_back({fmt::format("--{}", kFilterNames[i]), &given->filters[i], help, value_name});
  }
  return command;
}

}  // namespace riposte
