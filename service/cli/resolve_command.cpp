#include <fmt/format.h>

#include "resolver/log/text_log.hpp"
#include "service/battles/battle_document.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"

namespace riposte {
namespace {

struct ResolveArguments {
  std::string path;
  std::string ruleset_path;
  bool as_text = false;
};

void resolve_file(const ResolveArguments& arguments) {
  const Request request = read_request_file(arguments.path, arguments.ruleset_path);
  const BattleRecord battle = fight(request);
  print(arguments.as_text ? log_text(battle.result.log) : battle_document(battle, true) + '\n');
  // The text has no seed, and without it the battle could not be seen again.
  if (arguments.as_text && !request.seed) fmt::print(stderr, "riposte: the seed was {}\n", battle.row.seed);
}

}  // namespace

Subcommand resolve_command() {
  const auto arguments = std::make_shared<ResolveArguments>();
  return {.name = "resolve",
          .summary = "Resolve one battle, with no database",
          .options = {{"FILE", &arguments->path, "The battle request, or - for standard input"},
                      {"--ruleset", &arguments->ruleset_path, "Rules to use in place of the request's own", "FILE"},
                      {"--text", &arguments->as_text, "Print a log for people instead of JSON"}},
          .run = [arguments] { resolve_file(*arguments); }};
}

}  // namespace riposte
