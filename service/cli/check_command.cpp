#include <fmt/format.h>

#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"

namespace riposte {
namespace {

void check(const std::string& path) {
  const JsonFile file = JsonFile::ruleset(path);
  const auto ruleset = read_ruleset_file(file);
  const std::size_t warnings = report_warnings(file, *ruleset);
  print(fmt::format("{}: ok, {} warning{}, hash {}\n", file.name(), warnings, warnings == 1 ? "" : "s", ruleset->hash));
}

}  // namespace

Subcommand check_command() {
  const auto path = std::make_shared<std::string>();
  return {.name = "check",
          .summary = "List a ruleset's errors and warnings",
          .options = {{"FILE", path.get(), "The ruleset, or - for standard input"}},
          .run = [path] { check(*path); }};
}

}  // namespace riposte
