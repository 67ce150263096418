#include <fmt/format.h>

#include <filesystem>

#include "resolver/core/text.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/db/database.hpp"
#include "service/db/sqlite/backup.hpp"

namespace riposte {
namespace {

struct BackupArguments {
  std::string target;
  std::string database;
};

void run_backup(const BackupArguments& arguments) {
  const std::string& target = arguments.target;
  if (is_database_url(arguments.database)) {
    throw BadInput("riposte: backup copies a SQLite file; for PostgreSQL, use pg_dump or pg_basebackup");
  }
  if (target.empty() || target == "-" || target.ends_with('/') || std::filesystem::is_directory(target)) {
    throw BadInput("riposte: name a new file for the backup, not " + quote(target));
  }
  // SQLite would apply a WAL that another database left under this name.
  for (const std::string& taken : {target, target + "-wal"}) {
    if (!std::filesystem::exists(taken)) continue;
    throw BadInput("riposte: " + quote(taken) + " exists, and a backup replaces nothing; choose another name");
  }
  print(fmt::format("Backed up {} bytes to {}\n", back_up_sqlite(arguments.database, target), target));
}

}  // namespace

Subcommand backup_command() {
  const auto given = std::make_shared<BackupArguments>();
  return {.name = "backup",
          .summary = "Copy the SQLite database, also while it is served",
          .options = {{"FILE", &given->target, "The new file"}, database_option(given->database)},
          .run = [given] { run_backup(*given); }};
}

}  // namespace riposte
