#include "service/spreadsheets/suggest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/paths.hpp"
#include "service/spreadsheets/survey.hpp"
#include "service/spreadsheets/values.hpp"

namespace riposte::tables {
namespace {

/// A name, and the words that studios have for it.
using Synonyms = std::initializer_list<std::pair<std::string_view, std::string_view>>;

const Synonyms kSectionWords{
    {"loot", "loot drop 掉落"},
    {"buffs", "buff status 状态"},
    {"skills", "skill spell move abilit 技能"},
    {"items", "item equip weapon armor armour 道具 装备 物品"},
    {"templates", "template monster enem character hero unit npc boss 怪物 角色 英雄"},
};
const Synonyms kPathWords{
    {"name", "name title displayname 名称 名字 名前 이름"},
    {"description", "description desc 描述 说明"},
    {"attributes.max_hp", "hp maxhp health life 生命 血量"},
    {"attributes.speed", "speed spd 速度"},
    {"cooldown", "cd 冷却"},
    {"skills", "skill skills skillid skillids skilllist 技能 技能列表"},
};
const Synonyms kLootWords{
    {"entries[].weight", "weight chance prob rate ratio 权重 概率"},
    {"entries[].count", "count amount num quantity 数量"},
    {"entries[].item", "item 道具 物品"},
};

/// `Max HP`, `max_hp` and `MaxHp` are all `maxhp`.
std::string squeezed(std::string_view name) {
  std::string word = folded(name);
  std::erase(word, '_');
  return word;
}

std::string_view named_by(const Synonyms& synonyms, std::string_view name, bool as_part) {
  const std::string given = squeezed(name);
  const auto fits = [&](std::string_view word) {
    return as_part ? given.find(word) != std::string::npos : given == word;
  };
  const auto* found = std::ranges::find_if(
      synonyms, [&](const auto& entry) { return std::ranges::any_of(split(entry.second, ' '), fits); });
  return found == synonyms.end() ? "" : found->first;
}

/// A name that a path and a formula can hold.
std::string as_key(std::string_view name) {
  std::string key = folded(name);
  std::ranges::replace_if(
      key,
      [](unsigned char c) {
        return c < 0x80 && !is_identifier(std::string{'_', static_cast<char>(c)});
      },
      '_');
  return key;
}

std::string json_text(std::string_view text) { return Json::string(text).dump(); }

bool all_read_as(const SurveyedColumn& column, const Shape& shape) {
  try {
    for (const Cell* cell : column.cells) read_value(*cell, shape, false);
    return true;
  } catch (const Unreadable&) {
    return false;
  }
}

/// One table of the map.
class Suggestion {
 public:
  Suggestion(const Sheet& sheet, const Survey& survey, const Json& ruleset)
      : sheet_(sheet), survey_(survey), ruleset_(ruleset) {
    const std::string_view file = base_name(sheet.file);
    const bool has_own_name = !sheet.name.empty() && !squeezed(sheet.name).starts_with("sheet");
    name_ = has_own_name ? sheet.name : file.substr(0, file.rfind('.'));
    section_ = named_by(kSectionWords, name_, true);
    if (!suggest_constants() && !suggest_numbers()) suggest_definitions();
  }

  std::string text(const TableFile& file) const {
    std::vector<std::string> keys{R"("file": )" + json_text(file.name)};
    if (!sheet_.name.empty()) keys.push_back(R"("sheet": )" + json_text(sheet_.name));
    if (sheet_.name.empty() && !file.encoding.empty()) keys.push_back(R"("encoding": )" + json_text(file.encoding));
    keys.push_back(R"("section": )" + json_text(section_));
    keys.push_back(section_ == "tables" ? R"("id": )" + json_text(table_id())
                                        : R"("key": )" + json_text(survey_.key.reference));
    std::vector<std::uint32_t> header = survey_.header;
    for (std::uint32_t& row : header) ++row;
    if (header.size() != 1 || survey_.key.reference.starts_with('$')) {
      keys.push_back(fmt::format(R"("header": [{}])", fmt::join(header, ", ")));
    }
    if (survey_.skip_rows > 0) keys.push_back(fmt::format(R"("skip_rows": {})", survey_.skip_rows));
    if (!survey_.skip_prefixes.empty()) {
      keys.push_back(fmt::format(R"("skip_prefixes": ["{}"])", fmt::join(survey_.skip_prefixes, R"(", ")")));
    }
    if (survey_.has_nulls) keys.emplace_back(R"("empty": "null")");
    keys.push_back(columns_.empty()
                       ? R"("columns": {})"
                       : fmt::format("\"columns\": {{\n      {}\n    }}", fmt::join(columns_, ",\n      ")));
    return fmt::format("  {{\n    {}\n  }}", fmt::join(keys, ",\n    "));
  }

 private:
  void add(std::string_view heading, std::string_view json) {
    columns_.push_back(fmt::format("{}: {}", json_text(heading), json));
  }

  std::string table_id() const { return is_identifier(as_key(name_)) ? as_key(name_) : "table"; }

  bool suggest_constants() {
    const auto is_name = [](const Cell* cell) { return is_identifier(cell->text); };
    if (survey_.columns.size() != 1 || survey_.spans_rows || !std::ranges::all_of(survey_.key.cells, is_name)) {
      return false;
    }
    const SurveyedColumn& values = survey_.columns.front();
    if (!values.has_only_numbers() || (squeezed(values.name) != kValueHeading && values.name != "值")) return false;
    section_ = "constants";
    add(values.reference, json_text(kValueHeading));
    return true;
  }

  /// A curve by level, a chart with the same names across and down, or a chart with a row for each pair.
  bool suggest_numbers() {
    const std::vector<SurveyedColumn>& columns = survey_.columns;
    const std::string rows = fmt::format("rows.{{{}}}", survey_.key.reference);
    const auto is_curve = [](const SurveyedColumn& column) {
      return column.has_only_numbers() && column.places.size() == 1;
    };
    std::set<std::string_view> keys;
    for (const Cell* cell : survey_.key.cells) keys.insert(cell->text);
    const std::string key = squeezed(survey_.key.name);
    if (!survey_.spans_rows && (key == "level" || key == "lv" || key == "等级") &&
        std::ranges::any_of(columns, is_curve)) {
      for (const SurveyedColumn& column : columns) {
        const std::string path =
            columns.size() == 1 ? rows : fmt::format("rows.{}.{{{}}}", as_key(column.name), survey_.key.reference);
        add(column.reference, is_curve(column) ? json_text(path) : "null");
      }
    } else if (columns.size() > 1 &&
               std::ranges::all_of(columns, [&](const SurveyedColumn& column) { return keys.contains(column.name); })) {
      add("*", json_text(rows + ".*"));
    } else if (section_.empty() && columns.size() == 2 && has_row_for_each_pair() && is_curve(columns.back())) {
      add(columns.back().reference, json_text(fmt::format("{}.{{{}}}", rows, columns.front().reference)));
    } else {
      return false;
    }
    section_ = "tables";
    return true;
  }

  bool has_row_for_each_pair() const {
    const std::vector<const Cell*>& first = survey_.key.cells;
    const std::vector<const Cell*>& second = survey_.columns.front().cells;
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for (std::size_t i = 0; first.size() == second.size() && i < first.size(); ++i) {
      pairs.emplace(first[i]->text, second[i]->text);
    }
    return survey_.spans_rows && pairs.size() == first.size();
  }

  void suggest_definitions() {
    const auto means = [&](const Synonyms& synonyms, std::string_view path, bool as_part) {
      return std::ranges::any_of(survey_.columns, [&](const SurveyedColumn& column) {
        return named_by(synonyms, column.name, as_part) == path;
      });
    };
    if (section_ == "loot" && !means(kLootWords, "entries[].item", true)) section_ = "";
    if (section_.empty()) section_ = means(kPathWords, "attributes.max_hp", false) ? "templates" : "items";
    for (const SurveyedColumn& column : survey_.columns) {
      const bool is_broken =
          std::ranges::any_of(column.cells, [](const Cell* cell) { return cell->kind == Cell::Kind::kBroken; });
      add(column.reference, is_broken ? "null" : column_text(column));
    }
  }

  std::string column_text(const SurveyedColumn& column) {
    const std::string_view separator = separator_of(column);
    const auto with_split = [&](std::string_view path) {
      return separator.empty() ? json_text(path)
                               : fmt::format(R"({{"to": {}, "split": {}}})", json_text(path), json_text(separator));
    };
    const std::string_view entry = section_ == "loot" ? named_by(kLootWords, column.name, true) : "";
    if (!entry.empty() && taken_.emplace(entry).second) return with_split(entry);

    const std::string heading = squeezed(column.name);
    for (const std::string& candidate : {std::string(named_by(kPathWords, heading, false)), folded(column.name),
                                         "attributes." + folded(column.name)}) {
      const auto path = column.varies ? std::nullopt : path_at(candidate);
      if (!path) continue;
      const bool is_id_list = path->shape.list && !path->shape.anything && path->shape.item().text;
      const bool is_single = (path->shape.prose || path->shape.boolean || path->shape.number) && !path->shape.list &&
                             column.places.size() == 1 &&
                             (path->shape.prose || !path->shape.text || column.has_only_numbers()) &&
                             all_read_as(column, path->shape);
      if ((!is_id_list && !is_single) || !taken_.insert(heading_of(path->steps)).second) continue;
      return is_id_list ? with_split(heading_of(path->steps)) : json_text(heading_of(path->steps));
    }

    std::string path = (column.varies ? "meta.rows[]." : "meta.") + as_key(column.name);
    while (path == "meta.rows" || !taken_.insert(path).second) path += '_';
    if (column.varies && (column.places.size() > 1 || !separator.empty())) {
      path = fmt::format("meta.{}[]", path.substr(path.rfind('.') + 1));
    }
    const auto has_comma = [](const Cell* cell) { return cell->text.find(',') != std::string::npos; };
    const bool has_commas = sheet_.delimiter != ';' && std::ranges::any_of(column.cells, has_comma);
    if (!separator.empty() && (!has_commas || separator == ",")) return with_split(path);
    if (!has_commas && all_read_as(column, Shape::entry_of(section_).member("meta"))) return json_text(path);
    return fmt::format(R"({{"to": {}, "text": true}})", json_text(path));
  }

  std::optional<Path> path_at(std::string_view dotted) const {
    Path path{.shape = Shape::entry_of(section_)};
    try {
      for (const std::string_view part : split(dotted, '.')) path.add(part, ruleset_);
    } catch (const Unreadable&) {
      return std::nullopt;
    }
    return path;
  }

  /// What separates items in its cells. Text with spaces between its words is taken for prose.
  std::string_view separator_of(const SurveyedColumn& column) const {
    for (const std::string_view separator : {"|", ";", ","}) {
      bool is_used = false;
      bool is_prose = separator == "," && sheet_.delimiter == ';' && column.has_only_numbers();
      for (const Cell* cell : column.cells) {
        is_used |= split_at(cell->text, separator).size() > 1;
        is_prose |= cell->text.find_first_of(" \"[{") != std::string::npos;
      }
      if (is_used && !is_prose) return separator;
    }
    return "";
  }

  const Sheet& sheet_;
  const Survey& survey_;
  const Json& ruleset_;
  /// The sheet's, or else the file's.
  std::string name_;
  std::string_view section_;
  std::vector<std::string> columns_;
  std::set<std::string> taken_;
};

}  // namespace

std::string suggest_map(std::span<const TableFile> files, const Json& ruleset, const ImportSettings& settings,
                        Report& report) {
  FileReader reader{settings, report};
  Allowance work{settings.limits};
  std::vector<std::string> tables;
  for (const TableFile& file : files) {
    const auto sheets = reader.read(file, file.encoding, settings.encoding_option, {"id"});
    if (!sheets) continue;
    const std::size_t earlier = tables.size();
    try {
      for (const Sheet& sheet : *sheets) {
        if (!sheet.rows.empty()) tables.push_back(Suggestion{sheet, survey_sheet(sheet, work), ruleset}.text(file));
      }
      if (tables.size() == earlier) report.errors.add({.file = file.name}, "", "the file is empty");
    } catch (const TooLarge& error) {
      report.errors.add({.file = file.name}, "", error.what());
    }
  }
  return fmt::format("{{\"tables\": [\n{}\n]}}\n", fmt::join(tables, ",\n"));
}

}  // namespace riposte::tables
