#include <fmt/core.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "resolver/json/indent.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/spreadsheets/import.hpp"

namespace riposte {
namespace {

struct ImportOptions {
  std::string ruleset;
  std::vector<std::string> tables;
  std::string section;
  std::string encoding = "UTF-8";
};

constexpr tables::ImportSettings kCommandImports{
    .limits = {.mebibytes = 256, .values = 5'000'000}, .section_option = "--section", .encoding_option = "--encoding"};

/// A line for each: `FILE:CELL: SEVERITY: POINTER: DETAIL`. Those in the ruleset's own file have a line and a column.
std::string describe_findings(const std::vector<tables::Finding>& findings, const JsonFile& ruleset,
                              std::string_view severity) {
  std::string lines;
  std::vector<Fault> in_ruleset;
  for (const tables::Finding& finding : findings) {
    const auto& [pointer, detail] = finding.fault;
    if (finding.file.empty()) {
      in_ruleset.push_back(finding.fault);
    } else {
      lines += fmt::format("{}: {}: {}{}{}\n", printable(finding.place()), severity, printable(pointer),
                           pointer.empty() ? "" : ": ", detail);
    }
  }
  return in_ruleset.empty() ? lines : lines + ruleset.describe(in_ruleset, severity) + "\n";
}

void run_import(const ImportOptions& options) {
  if (std::ranges::count(options.tables, "-") + (options.ruleset == "-" ? 1 : 0) > 1) {
    throw BadInput("riposte: only one of the files can be standard input");
  }
  const JsonFile ruleset = JsonFile::ruleset(options.ruleset);
  std::vector<tables::TableFile> files;
  files.reserve(options.tables.size());
  for (const std::string& path : options.tables) {
    files.push_back({path == "-" ? "<stdin>" : path, read_file(path), options.section, options.encoding});
  }
  const tables::Imported imported = import_tables(ruleset.json(), files, kCommandImports);
  fmt::print(stderr, "{}", describe_findings(imported.warnings, ruleset, "warning"));
  if (const std::string errors = describe_findings(imported.errors, ruleset, "error"); !errors.empty()) {
    throw BadInput(errors.substr(0, errors.size() - 1));
  }
  print(indented(imported.ruleset));
}

}  // namespace

Subcommand import_command() {
  const auto options = std::make_shared<ImportOptions>();
  return {.name = "import",
          .summary = "Merge spreadsheets into a ruleset, and print it",
          .options = {{"RULESET", &options->ruleset, "The ruleset to start from"},
                      {"TABLE", &options->tables, "CSV files and xlsx workbooks"},
                      {"--section", &options->section, "The section to fill, if a table's name does not tell", "NAME"},
                      {"--encoding", &options->encoding, "The CSV files' encoding, such as gbk or utf-16", "NAME"}},
          .run = [options] { run_import(*options); }};
}

}  // namespace riposte
