#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/retention/erase.hpp"

namespace riposte {
namespace {

struct EraseArguments {
  std::string database;
  ErasureOrder order;
};

void run_erase(const EraseArguments& arguments) {
  const auto database = open_existing_database(arguments.database, !arguments.order.dry_run);
  App app{.db = *database};
  print(erase_player(app, arguments.order) + '\n');
}

}  // namespace

Subcommand erase_command() {
  const auto given = std::make_shared<EraseArguments>();
  return {.name = "erase",
          .summary = "Erase a player's id from battles, tags, arenas, impact jobs and the audit trail",
          .options = {{"PLAYER", &given->order.player, "The game's own id of the player"},
                      {"--dry-run", &given->order.dry_run, "Count the places, and change nothing"},
                      {"--keep-tag", &given->order.kept_tags, "Leave the tags of this key alone; may repeat", "KEY"},
                      {"--also", &given->order.also, "For an id of only digits: erase it in this place too; may repeat",
                       "PLACE"},
                      note_option(given->order.author.note),
                      database_option(given->database)},
          .run = [given] { run_erase(*given); }};
}

}  // namespace riposte
