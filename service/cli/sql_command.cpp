#include <unistd.h>

#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/row_printer.hpp"
#include "service/db/database.hpp"
#include "service/search/user_query.hpp"

namespace riposte {
namespace {

struct SqlArguments {
  std::string query;
  std::string database;
  std::string format = isatty(STDOUT_FILENO) == 1 ? "table" : "ndjson";
};

void run_sql(const SqlArguments& arguments) {
  if (is_database_url(arguments.database)) {
    throw BadInput(
        "riposte: sql is for SQLite only; on PostgreSQL use psql for battles, and `riposte export --events`");
  }
  const auto format = RowPrinter::format_named(arguments.format, RowPrinter::Format::kTable);
  const std::string sql = arguments.query == "-" ? read_file("-") : arguments.query;
  std::optional<RowPrinter> printer;
  try {
    run_user_query(arguments.database, sql,
                   {.columns = [&](const std::vector<std::string>& names) { printer.emplace(format, names); },
                    .row = [&](const std::vector<Cell>& row) { printer->add(row); }});
  } catch (const BadQuery& error) {
    throw BadInput(std::string("riposte: cannot run the SQL: ") + error.what());
  }
  printer->finish();
}

}  // namespace

Subcommand sql_command() {
  const auto given = std::make_shared<SqlArguments>();
  return {.name = "sql",
          .summary = "Query the tables battles, units and events, without writing",
          .options = {{"QUERY", &given->query, "One SQLite statement, or - for standard input"},
                      database_option(given->database),
                      {"--format", &given->format, "table (on a terminal), ndjson (otherwise), csv or excel", "NAME"}},
          .run = [given] { run_sql(*given); }};
}

}  // namespace riposte
