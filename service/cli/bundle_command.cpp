#include "resolver/json/indent.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"

namespace riposte {
namespace {

void bundle(const std::string& path) {
  const JsonFile file = JsonFile::ruleset(path);
  const auto ruleset = read_ruleset_file(file);
  report_warnings(file, *ruleset);
  print(indented(Json::parse(ruleset->text)));
}

}  // namespace

Subcommand bundle_command() {
  const auto path = std::make_shared<std::string>();
  return {.name = "bundle",
          .summary = "Print a ruleset and the files that it includes as one document",
          .options = {{"FILE", path.get(), "The ruleset, or - for standard input"}},
          .run = [path] { bundle(*path); }};
}

}  // namespace riposte
