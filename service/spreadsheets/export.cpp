#include "service/spreadsheets/export.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "resolver/json/indent.hpp"
#include "service/spreadsheets/csv.hpp"
#include "service/spreadsheets/paths.hpp"
#include "service/spreadsheets/shape.hpp"
#include "service/spreadsheets/values.hpp"

namespace riposte::tables {
namespace {

/// Beyond these, a value goes in one cell, so that one elaborate row does not widen the sheet for all.
constexpr std::size_t kDeepestColumn = 5;
constexpr std::size_t kMostSpreadItems = 8;

/// By path, with the keys that say what a thing is before the others.
struct ColumnOrder {
  static auto key_of(const Step& step) {
    static constexpr auto kLeading =
        std::to_array<std::string_view>({"name", "action", "on", "before", "from", "node"});
    return std::tuple{step.index, std::ranges::find(kLeading, step.key) - kLeading.begin(), std::string_view{step.key}};
  }
  bool operator()(const std::vector<Step>& a, const std::vector<Step>& b) const {
    return std::ranges::lexicographical_compare(a, b, {}, key_of, key_of);
  }
};

using WrittenRow = std::map<std::vector<Step>, std::string, ColumnOrder>;

bool has_columns(const Json& value, const Shape& shape, std::size_t depth) {
  if (value.children().empty() || shape.anything || depth == kDeepestColumn) return false;
  if (value.is_object()) {
    return std::ranges::all_of(value.children(), [](const Json& member) { return is_identifier(member.key()); });
  }
  return value.children().size() <= kMostSpreadItems && !shape.own_keys &&
         std::ranges::all_of(value.children(), &Json::is_object);
}

void spread(const Json& value, const Shape& shape, std::vector<Step>& steps, WrittenRow& record) {
  if (!has_columns(value, shape, steps.size())) {
    // A row's id is enough to make an empty object.
    if (!steps.empty() || !value.is_object()) record[steps] = cell_text(value, shape);
    return;
  }
  std::size_t index = 0;
  for (const Json& child : value.children()) {
    steps.push_back(value.is_array() ? Step{.index = index, .key = std::to_string(index)} : Step{.key = child.key()});
    spread(child, value.is_array() ? shape.item() : shape.member(child.key()), steps, record);
    steps.pop_back();
    ++index;
  }
}

}  // namespace

std::string section_as_csv(const Json& ruleset, std::string_view section) {
  const Shape entry = Shape::entry_of(section);
  std::vector<std::pair<std::string, WrittenRow>> records;
  WrittenRow headings;
  for (const Json& definition : ruleset.at(section).children()) {
    WrittenRow& record = records.emplace_back(id_text(definition.key()), WrittenRow{}).second;
    std::vector<Step> steps;
    spread(definition, entry, steps, record);
    for (const auto& [path, text] : record) headings.emplace(path, heading_of(path));
  }
  records.emplace(records.begin(), "id", headings);

  // Without the byte-order mark, Excel does not take it for UTF-8.
  std::string csv = "\uFEFF";
  for (const auto& [id, record] : records) {
    append_csv_field(csv, id);
    for (const auto& [path, heading] : headings) {
      csv += ',';
      if (const auto cell = record.find(path); cell != record.end()) append_csv_field(csv, cell->second);
    }
    csv += "\r\n";
  }
  return csv;
}

std::map<std::string, std::string> table_files(const Json& ruleset, const std::vector<std::string>& wanted) {
  std::map<std::string, std::string> files;
  Json rest = ruleset;
  for (const std::string_view section : Shape::sections()) {
    const Json* definitions = ruleset.find(section);
    const bool is_wanted = std::ranges::count(wanted, section) > 0;
    if (definitions == nullptr || definitions->children().empty()) {
      if (is_wanted) throw InvalidInput("", fmt::format("the ruleset has no {}", section));
    } else if (is_wanted || wanted.empty()) {
      files[fmt::format("{}.csv", section)] = section_as_csv(ruleset, section);
      rest.erase(section);
    }
  }
  files["base.json"] = indented(rest);
  return files;
}

}  // namespace riposte::tables
