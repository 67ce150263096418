#include "service/spreadsheets/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "service/spreadsheets/csv.hpp"
#include "service/spreadsheets/shape.hpp"
#include "service/spreadsheets/xlsx.hpp"

namespace riposte::tables {
namespace {

constexpr const char* kNoHeader = "there is no header: no row has a cell that says 'id'";

/// Empty when there is none.
std::string_view section_named(std::string_view name) {
  const auto found = std::ranges::find(Shape::sections(), folded(name));
  return found == Shape::sections().end() ? "" : *found;
}

/// The one section that is a word of the name: downloads are called `Game - skills (2).csv`.
std::string_view section_of_file(std::string_view path) {
  std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  if (const std::size_t dash = name.rfind(" - "); dash != std::string_view::npos) name.remove_prefix(dash);
  std::string words = "_" + folded(name) + "_";
  std::ranges::replace_if(
      words, [](char c) { return c < 'a' || c > 'z'; }, '_');
  const auto is_word = [&](std::string_view section) {
    return words.find(fmt::format("_{}_", section)) != std::string::npos;
  };
  return std::ranges::count_if(Shape::sections(), is_word) == 1 ? *std::ranges::find_if(Shape::sections(), is_word)
                                                                : "";
}

std::string why_no_section(const Sheet& sheet, std::string_view option) {
  const auto likely = likely_name(sheet.name, Shape::sections());
  if (likely) return fmt::format("no section is named {}; did you mean {}?", quote(sheet.name), quote(*likely));
  return fmt::format("this name does not tell which section it fills; rename it, or give {}: one of {}", option,
                     fmt::join(Shape::sections(), ", "));
}

/// Gives each of one file's sheets its section, or says why it has none.
void place_sheets(const TableFile& file, std::vector<Sheet> sheets, std::string_view option, Report& report,
                  std::vector<Source>& sources) {
  const auto is_named = [](const Sheet& sheet) { return !section_named(sheet.name).empty(); };
  const bool any_named = std::ranges::any_of(sheets, is_named);
  const auto tables = std::ranges::count_if(sheets, [](const Sheet& sheet) { return sheet.header() != nullptr; });
  const std::string_view given = section_named(file.section);
  const std::string_view otherwise = given.empty() && !any_named ? section_of_file(file.name) : given;
  if (tables == 0 &&
      (!any_named || std::ranges::all_of(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); }))) {
    throw Unreadable(kNoHeader);
  }

  for (Sheet& sheet : sheets) {
    if (sheet.rows.empty()) continue;
    sheet.file = file.name;
    const bool own_name = is_named(sheet) && (given.empty() || tables > 1);
    const std::string_view section = own_name ? section_named(sheet.name) : otherwise;
    if (sheet.header() == nullptr && is_named(sheet)) {
      report.errors.add(sheet, "", fmt::format("{}; a # before the sheet's name leaves it out", kNoHeader));
    } else if (sheet.header() != nullptr && !section.empty()) {
      sources.push_back({std::move(sheet), section});
    } else if (sheet.header() != nullptr && (!any_named || likely_name(sheet.name, Shape::sections()))) {
      report.errors.add(sheet, "", why_no_section(sheet, option));
    } else {
      report.warnings.add(sheet, "",
                          "this sheet is named after no section, so it is left out; a # before its name says so");
    }
  }
}

}  // namespace

std::vector<Source> read_sources(std::span<const TableFile> files, const ImportSettings& settings, Report& report) {
  Allowance unpacked{settings.limits};
  Allowance cells{settings.limits};
  std::vector<Source> sources;
  for (const TableFile& file : files) {
    try {
      if (!file.section.empty() && section_named(file.section).empty()) {
        throw Unreadable(unknown_name("section", file.section, Shape::sections()));
      }
      const std::string encoding = file.encoding.empty() ? "UTF-8" : file.encoding;
      std::vector<Sheet> sheets;
      if (is_workbook(file.bytes)) {
        sheets = read_xlsx(file.bytes, unpacked, cells);
      } else {
        sheets.push_back(read_csv(file.bytes, encoding, settings.encoding_option, cells));
      }
      place_sheets(file, std::move(sheets), settings.section_option, report, sources);
    } catch (const Unreadable& error) {
      report.errors.add({.file = file.name}, error.cell(), error.what());
    } catch (const TooLarge& error) {
      report.errors.add({.file = file.name}, "", error.what());
      return {};
    }
  }
  return sources;
}

}  // namespace riposte::tables
