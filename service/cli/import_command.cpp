#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "resolver/core/text.hpp"
#include "resolver/json/indent.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/spreadsheets/import.hpp"
#include "service/spreadsheets/suggest.hpp"

namespace riposte {
namespace {

struct ImportOptions {
  std::vector<std::string> files;
  std::string map;
  bool suggest_map = false;
  std::string section;
  std::string encoding;
};

constexpr tables::ImportSettings kCommandImports{
    .limits = {.mebibytes = 256, .values = 5'000'000}, .section_option = "--section", .encoding_option = "--encoding"};

/// The JSON files of an import, in which a finding has a line and a column.
struct ImportDocuments {
  std::optional<JsonFile> ruleset;
  std::optional<JsonFile> map;

  /// A line for each: `FILE:CELL: SEVERITY: POINTER: DETAIL`.
  std::string describe(const std::vector<tables::Finding>& findings, std::string_view severity) const {
    std::string lines;
    std::vector<Fault> in_ruleset;
    std::vector<Fault> in_map;
    for (const tables::Finding& finding : findings) {
      const auto& [pointer, detail] = finding.fault;
      if (finding.file.empty()) {
        (finding.in_map ? in_map : in_ruleset).push_back(finding.fault);
      } else {
        lines += fmt::format("{}: {}: {}{}{}\n", printable(finding.place()), severity, printable(pointer),
                             pointer.empty() ? "" : ": ", detail);
      }
    }
    if (!in_map.empty()) lines += map->describe(in_map, severity) + "\n";
    return in_ruleset.empty() || !ruleset ? lines : lines + ruleset->describe(in_ruleset, severity) + "\n";
  }

  /// Throws BadInput if there are errors.
  void report(const std::vector<tables::Finding>& errors, const std::vector<tables::Finding>& warnings) const {
    fmt::print(stderr, "{}", describe(warnings, "warning"));
    if (const std::string lines = describe(errors, "error"); !lines.empty()) {
      throw BadInput(lines.substr(0, lines.size() - 1));
    }
  }
};

tables::TableFile read_table_file(const std::string& path, const ImportOptions& options) {
  return {path == "-" ? "<stdin>" : path, tables::is_lock_file(path) ? "" : read_file(path), options.section,
          options.encoding};
}

/// Reads the files that a map names, which are found from its own folder, and renames them so in the map.
std::vector<tables::TableFile> read_mapped_files(std::vector<tables::TableMap>& map, const JsonFile& map_file,
                                                 const ImportOptions& options) {
  std::vector<tables::TableFile> files;
  std::vector<Fault> faults;
  for (tables::TableMap& table : map) {
    const std::string path = (std::filesystem::path{options.map}.parent_path() / table.file).lexically_normal();
    table.file = path == "-" ? "./-" : path;
    if (std::ranges::count(files, table.file, &tables::TableFile::name) > 0) continue;
    if (std::error_code ignored; std::filesystem::is_regular_file(table.file, ignored)) {
      files.push_back(read_table_file(table.file, options));
    } else {
      faults.push_back({pointer_to(table.pointer, "file"), fmt::format("there is no file {}", quote(table.file))});
    }
  }
  if (!faults.empty()) throw BadInput(map_file.describe(faults, "error"));
  return files;
}

void run_import(const ImportOptions& options) {
  if (options.files.size() == 1 && options.map.empty()) {
    throw BadInput("riposte: give tables after the ruleset, or --map");
  }
  ImportDocuments documents{.ruleset = JsonFile::ruleset(options.files.front())};
  std::vector<tables::TableMap> map;
  std::vector<tables::TableFile> files;
  if (!options.map.empty()) {
    map = documents.map.emplace(options.map).read(tables::read_map);
    files = read_mapped_files(map, *documents.map, options);
  }
  for (const std::string& path : std::span{options.files}.subspan(1)) {
    const auto is_mapped = [&](const tables::TableMap& table) {
      std::error_code ignored;
      return std::filesystem::equivalent(table.file, path, ignored);
    };
    if (std::ranges::none_of(map, is_mapped)) files.push_back(read_table_file(path, options));
  }
  const tables::Imported imported = import_tables(documents.ruleset->json(), files, map, kCommandImports);
  documents.report(imported.errors, imported.warnings);
  print(indented(imported.ruleset));
}

void print_first_map(const ImportOptions& options) {
  if (!options.map.empty() || !options.section.empty()) {
    throw BadInput("riposte: --suggest-map takes neither --map nor --section");
  }
  ImportDocuments documents;
  std::span paths{options.files};
  if (paths.front().ends_with(".json") || paths.front().ends_with(".jsonc")) {
    documents.ruleset = JsonFile::ruleset(paths.front());
    paths = paths.subspan(1);
  }
  if (paths.empty()) throw BadInput("riposte: give the tables to suggest a map for");
  std::vector<tables::TableFile> files;
  for (const std::string& path : paths) files.push_back(read_table_file(path, options));
  tables::Report report;
  const std::string map =
      suggest_map(files, documents.ruleset ? documents.ruleset->json() : Json{}, kCommandImports, report);
  documents.report(report.errors.list(), report.warnings.list());
  print(map);
}

}  // namespace

Subcommand import_command() {
  const auto options = std::make_shared<ImportOptions>();
  return {.name = "import",
          .summary = "Merge spreadsheets into a ruleset, and print it",
          .options = {{"FILES", &options->files, "The ruleset to start from, and then CSV files and xlsx workbooks"},
                      {"--map", &options->map, "A map, which names tables and says where their columns go", "FILE"},
                      {"--suggest-map", &options->suggest_map,
                       "Print a first map for these tables; the ruleset is optional"},
                      {"--section", &options->section, "The section to fill, if a table's name does not tell", "NAME"},
                      {"--encoding", &options->encoding, "The CSV files' encoding, if not UTF-8, such as gbk", "NAME"}},
          .run = [options] {
            if (std::ranges::count(options->files, "-") + (options->map == "-" ? 1 : 0) > 1) {
              throw BadInput("riposte: only one of the files can be standard input");
            }
            options->suggest_map ? print_first_map(*options) : run_import(*options);
          }};
}

}  // namespace riposte
