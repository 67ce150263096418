#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "resolver/core/text.hpp"
#include "resolver/json/indent.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/spreadsheets/export.hpp"
#include "service/spreadsheets/shape.hpp"

namespace riposte {
namespace {

struct TablesOptions {
  std::string ruleset;
  std::string folder;
  std::vector<std::string> sections;
  bool force = false;
};

void write_tables(const TablesOptions& options) {
  for (const std::string& section : options.sections) {
    if (std::ranges::count(tables::Shape::sections(), section) > 0) continue;
    throw BadInput("riposte: " + unknown_name("section", section, tables::Shape::sections()));
  }
  const JsonFile ruleset = JsonFile::ruleset(options.ruleset);
  const auto files = tables::table_files(Json::parse(read_ruleset_file(ruleset)->text), options.sections);
  const std::filesystem::path folder = options.folder;
  for (const auto& [name, content] : files) {
    if (options.force || !exists(folder / name)) continue;
    throw BadInput(fmt::format("riposte: {} exists; --force replaces it", quote((folder / name).string())));
  }
  create_directories(folder);
  for (const auto& [name, content] : files) {
    const std::string path = folder / name;
    if (!(std::ofstream{path, std::ios::binary} << content << std::flush)) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + quote(path));
    }
    print(printable(path) + "\n");
  }
}

}  // namespace

Subcommand tables_command() {
  const auto options = std::make_shared<TablesOptions>();
  return {.name = "tables",
          .summary = "Write a ruleset's sections as CSV tables",
          .options = {{"RULESET", &options->ruleset, "The ruleset, or - for standard input"},
                      {"FOLDER", &options->folder, "Where SECTION.csv goes, and base.json with the rest"},
                      {"--section", &options->sections, "Only this section; may repeat", "NAME"},
                      {"--force", &options->force, "Replace files that exist"}},
          .run = [options] { write_tables(*options); }};
}

}  // namespace riposte
