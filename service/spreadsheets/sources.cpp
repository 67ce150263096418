#include "service/spreadsheets/sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/csv.hpp"
#include "service/spreadsheets/header.hpp"
#include "service/spreadsheets/shape.hpp"
#include "service/spreadsheets/xlsx.hpp"

namespace riposte::tables {
namespace {

constexpr const char* kNoHeader = "there is no header: no row has a cell that says 'id'";
constexpr const char* kMapHint = "a table with headings of its own needs a map";

/// Empty when there is none.
std::string_view section_named(std::string_view name) {
  const auto found = std::ranges::find(Shape::sections(), folded(name));
  return found == Shape::sections().end() ? "" : *found;
}

/// The one section that is a word of the name: downloads are called `Game - skills (2).csv`.
std::string_view section_of_file(std::string_view path) {
  std::string_view name = base_name(path);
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
    return report.errors.add({.file = file.name}, "", fmt::format("{}; {}", kNoHeader, kMapHint));
  }

  for (Sheet& sheet : sheets) {
    if (sheet.rows.empty()) continue;
    const bool own_name = is_named(sheet) && (given.empty() || tables > 1);
    const std::string_view section = own_name ? section_named(sheet.name) : otherwise;
    if (sheet.header() == nullptr && is_named(sheet)) {
      report.errors.add(sheet, "", fmt::format("{}; a # before the sheet's name leaves it out", kNoHeader));
    } else if (sheet.header() != nullptr && !section.empty()) {
      std::vector<std::uint32_t> header = levels_from(sheet, *sheet.header());
      sources.push_back({std::make_shared<Sheet>(std::move(sheet)), &TableMap::plain(), section, std::move(header)});
    } else if (sheet.header() != nullptr && (!any_named || likely_name(sheet.name, Shape::sections()))) {
      report.errors.add(sheet, "", why_no_section(sheet, option));
    } else {
      report.warnings.add(sheet, "",
                          "this sheet is named after no section, so it is left out; a # before its name says so");
    }
  }
}

/// By its name or else, since a browser sends no folder, by what follows its last slash.
const TableFile* file_named(std::span<const TableFile> files, std::string_view name) {
  const auto exact = std::ranges::find(files, name, &TableFile::name);
  const auto found = exact != files.end() ? exact : std::ranges::find(files, base_name(name), &TableFile::name);
  return found == files.end() ? nullptr : &*found;
}

using SharedSheets = std::vector<std::shared_ptr<const Sheet>>;

/// Throws Unreadable.
std::shared_ptr<const Sheet> sheet_for(const TableMap& table, const SharedSheets& sheets) {
  if (sheets.empty()) throw Unreadable("the file is empty");
  if (sheets.size() == 1 && (table.sheet.empty() || sheets.front()->name.empty())) return sheets.front();
  std::vector<std::string_view> names;
  for (const auto& sheet : sheets) {
    if (equal_ignoring_case(without_blanks(sheet->name), without_blanks(table.sheet))) return sheet;
    names.emplace_back(sheet->name);
  }
  if (!table.sheet.empty()) throw Unreadable(unknown_name("sheet", table.sheet, names));
  throw Unreadable(fmt::format("the workbook has {} sheets, so 'sheet' must name one, such as {}", names.size(),
                               quote(names.front())));
}

/// Throws Unreadable.
std::vector<std::uint32_t> header_for(const TableMap& table, const Sheet& sheet) {
  if (table.header) return *table.header;
  if (const Row* top = likeliest_header(sheet, table.headings())) return levels_from(sheet, *top);
  const std::vector<std::string_view> used = table.headings_used();
  throw Unreadable(fmt::format(
      "no row holds a heading that this map names{}; give the header's row as 'header', or [] if there is none",
      used.empty() ? "" : ", such as " + quote(used.front())));
}

/// Reads each of the files that a map names once, however many of its tables are in it.
class MappedFiles {
 public:
  MappedFiles(FileReader& reader, const ImportSettings& settings, Report& report)
      : reader_(reader), cells_(settings.limits), report_(report) {}

  void add(const TableMap& table, const TableFile& file, std::vector<Source>& sources) {
    const std::string& encoding = table.encoding.empty() ? file.encoding : table.encoding;
    const auto [known, is_new] = sheets_.try_emplace({&file, encoding});
    if (auto sheets = is_new ? reader_.read(file, encoding, "'encoding' in the map", table.headings()) : std::nullopt) {
      known->second.emplace();
      for (Sheet& sheet : *sheets) {
        if (!sheet.rows.empty()) known->second->push_back(std::make_shared<Sheet>(std::move(sheet)));
      }
    }
    try {
      if (!known->second || is_spent_) return;
      const auto sheet = sheet_for(table, *known->second);
      cells_.spend(sheet->merges.size(), 0);
      for (const Row& row : sheet->rows) {
        for (const Cell& cell : row.cells) cells_.spend(1, cell.text.size());
      }
      sources.push_back({sheet, &table, table.section, header_for(table, *sheet)});
    } catch (const Unreadable& error) {
      report_.errors.add_in_map(table.pointer, error.what());
    } catch (const TooLarge& error) {
      is_spent_ = true;
      report_.errors.add_in_map(table.pointer, fmt::format("{}, and a sheet counts once for each table", error.what()));
    }
  }

 private:
  FileReader& reader_;
  Allowance cells_;
  Report& report_;
  std::map<std::pair<const TableFile*, std::string>, std::optional<SharedSheets>> sheets_;
  bool is_spent_ = false;
};

}  // namespace

bool is_lock_file(std::string_view path) { return base_name(path).starts_with("~$"); }

std::optional<std::vector<Sheet>> FileReader::read(const TableFile& file, const std::string& encoding,
                                                   std::string_view encoding_option,
                                                   const std::set<std::string>& headings) {
  if (is_lock_file(file.name)) {
    report_.warnings.add({.file = file.name}, "",
                         "this lock file is left out; its workbook is open, and may have unsaved changes");
    return std::nullopt;
  }
  try {
    if (is_spent_) return std::nullopt;
    std::vector<Sheet> sheets;
    if (is_workbook(file.bytes)) {
      sheets = read_xlsx(file.bytes, unpacked_, cells_);
    } else {
      sheets.push_back(read_csv(file.bytes, encoding.empty() ? "UTF-8" : encoding, encoding_option, headings, cells_));
    }
    for (Sheet& sheet : sheets) sheet.file = file.name;
    return sheets;
  } catch (const Unreadable& error) {
    report_.errors.add({.file = file.name}, error.cell(), error.what());
  } catch (const TooLarge& error) {
    is_spent_ = true;
    report_.errors.add({.file = file.name}, "", error.what());
  }
  return std::nullopt;
}

std::vector<Source> read_sources(std::span<const TableFile> files, std::span<const TableMap> map,
                                 const ImportSettings& settings, Report& report) {
  FileReader reader{settings, report};
  MappedFiles mapped{reader, settings, report};
  std::vector<Source> of_map;
  std::map<const TableFile*, std::string_view> named;
  for (const TableMap& table : map) {
    const TableFile* file = file_named(files, table.file);
    if (file == nullptr) {
      report.errors.add_in_map(pointer_to(table.pointer, "file"),
                               fmt::format("{} is not among the files", quote(table.file)));
    } else if (const std::string_view other = named.emplace(file, table.file).first->second; other != table.file) {
      report.errors.add_in_map(pointer_to(table.pointer, "file"),
                               fmt::format("the file {} may be this one or {}", quote(file->name), quote(other)));
    } else {
      mapped.add(table, *file, of_map);
    }
  }
  std::vector<Source> sources;
  for (const TableFile& file : files) {
    if (named.contains(&file)) continue;
    if (!file.section.empty() && section_named(file.section).empty()) {
      report.errors.add({.file = file.name}, "", unknown_name("section", file.section, Shape::sections()));
    } else if (auto sheets = reader.read(file, file.encoding, settings.encoding_option, {"id"})) {
      place_sheets(file, std::move(*sheets), settings.section_option, report, sources);
    }
  }
  std::ranges::move(of_map, std::back_inserter(sources));
  return sources;
}

}  // namespace riposte::tables
