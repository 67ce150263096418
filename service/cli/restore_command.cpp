#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "service/audit/audit.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/new_database.hpp"
#include "service/db/database.hpp"
#include "service/retention/restore.hpp"

namespace riposte {
namespace {

struct RestoreArguments {
  std::string backup;
  Author author;
  NewDatabaseOption database;
};

void run_restore(const RestoreArguments& arguments) {
  const std::string& location = arguments.database.location();
  if (is_database_url(location)) {
    throw BadInput("riposte: restore replaces a SQLite file; for PostgreSQL, use pg_restore or a base backup");
  }
  const Restored restored = restore_backup(arguments.backup, location, checked(arguments.author));
  print(fmt::format("Restored {} to {}\n", arguments.backup, location));
  if (restored.old_file) {
    print(fmt::format("The old file is now {}\nCarried over: {} new key(s), {} revocation(s), {} erased player(s)\n",
                      *restored.old_file, restored.new_keys, restored.revocations, restored.erased_players));
  }
  if (restored.old_file && !restored.unreadable) return;
  fmt::print(
      stderr,
      "riposte: {}. Before you start the service, make and revoke keys and erase players again, as you did after "
      "the backup\n",
      restored.unreadable ? "the old file could not be read whole: " + *restored.unreadable
                          : "there was no database at " + quote(location));
}

}  // namespace

Subcommand restore_command() {
  const auto given = std::make_shared<RestoreArguments>();
  return {.name = "restore",
          .summary = "Replace the stopped SQLite database with a backup, and keep the old file",
          .options = {{"BACKUP", &given->backup, "A file that `backup` wrote"},
                      note_option(given->author.note),
                      given->database.option()},
          .run = [given] { run_restore(*given); }};
}

}  // namespace riposte
