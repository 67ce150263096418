#include <fmt/format.h>

#include <chrono>
#include <memory>

#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/db/database.hpp"
#include "service/db/postgres/copy.hpp"

namespace riposte {
namespace {

struct CopyArguments {
  std::string file;
  std::string url;
};

void copy_database(const CopyArguments& arguments) {
  if (is_database_url(arguments.file) || !is_database_url(arguments.url)) {
    throw BadInput("riposte: copy takes a SQLite file, and then --db postgresql://...; between servers, use pg_dump");
  }
  std::chrono::steady_clock::time_point next_report;
  const auto report = [&](const std::string& table, std::int64_t done, std::int64_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (done < total && now < next_report) return;
    next_report = now + std::chrono::seconds{1};
    fmt::print(stderr, "{}: {} of {} rows\n", table, done, total);
  };
  const auto list = [](const std::string& table, std::int64_t rows, const std::string& digest) {
    print(fmt::format("{:<24}{:>12} rows  {:.16}\n", table, rows, digest));
  };
  copy_to_postgres(arguments.file, arguments.url, {.progress = report, .checked = list});
  print("Every table has the same rows and digest in both databases.\n");
}

}  // namespace

Subcommand copy_command() {
  const auto given = std::make_shared<CopyArguments>();
  return {.name = "copy",
          .summary = "Copy a SQLite database into an empty PostgreSQL one, and check it",
          .options = {{"FILE", &given->file, "The SQLite file, whose service is stopped"},
                      {"--db", &given->url, "The postgresql:// URL", "URL", "RIPOSTE_DB"}},
          .run = [given] { copy_database(*given); }};
}

}  // namespace riposte
