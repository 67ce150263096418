#include "service/spreadsheets/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "service/spreadsheets/numbers.hpp"
#include "service/spreadsheets/paths.hpp"
#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {
namespace {

constexpr std::size_t kMostEntries = 1'000;
constexpr std::size_t kMostChoices = 20;
constexpr std::size_t kLongestText = 4'000;
constexpr std::int64_t kLastRow = 1'000'000;

std::vector<Input> at_most(std::size_t most, const Input& input, std::vector<Input> entries) {
  if (entries.size() <= most) return entries;
  input.fail(fmt::format("may have up to {} entries, and has {}", most, entries.size()));
  return {};
}

/// A list's items, or the one value that stands for a list of it.
std::vector<Input> one_or_more(const Input& input, std::size_t most) {
  return input.json().is_array() ? at_most(most, input, input.items()) : std::vector{input};
}

/// Those that are null too, since that says "nothing" of a column or a cell.
std::vector<Input> members_of(const std::optional<Input>& input, std::size_t most) {
  if (!input) return {};
  if (!input->json().is_object()) return input->entries();
  std::vector<Input> members;
  for (const Json& member : input->json().children()) {
    members.emplace_back(member, input->faults(), pointer_to(input->pointer(), member.key()));
  }
  return at_most(most, *input, std::move(members));
}

std::string checked_text(const Input& input, std::string_view text) {
  if (!text.empty() && text.size() <= kLongestText) return std::string(text);
  input.fail(fmt::format("must have 1 to {} bytes", kLongestText));
  return "";
}

std::string text_of(const std::optional<Input>& input) {
  const auto text = input ? input->text() : std::nullopt;
  return text ? checked_text(*input, *text) : "";
}

/// What a cell would hold to mean this value.
std::string as_cell(const Input& input) {
  const Json& value = input.json();
  return value.is_array() || value.is_object() ? value.dump() : std::string(without_blanks(value.text()));
}

std::set<std::string> cells_of(const Input& input) {
  std::set<std::string> cells;
  for (const Input& item : one_or_more(input, kMostEntries)) cells.insert(as_cell(item));
  return cells;
}

Phrase read_phrase(const Input& input, std::string_view text) {
  Phrase phrase;
  while (!text.empty()) {
    const std::size_t end = text.find(text.starts_with('{') ? '}' : '{');
    if (text.starts_with("{{")) {
      phrase.push_back({"{"});
      text.remove_prefix(2);
    } else if (!text.starts_with('{')) {
      phrase.push_back({std::string(text.substr(0, end))});
      text.remove_prefix(phrase.back().text.size());
    } else if (end == std::string_view::npos || end == 1) {
      input.fail("a { needs a column's heading and a } after it; write {{ for the character itself");
      break;
    } else {
      phrase.push_back({std::string(text.substr(1, end - 1)), true});
      text.remove_prefix(end + 1);
    }
  }
  return phrase;
}

MappedPath read_mapped_path(const Input& input, std::string_view text) {
  MappedPath path;
  for (std::size_t start = 0, end = 0; !text.empty() && start <= text.size(); start = ++end) {
    // A heading of two levels has a dot of its own.
    for (bool in_braces = false; end < text.size() && (in_braces || text[end] != '.'); ++end) {
      if (text[end] == '{' || text[end] == '}') in_braces = text[end] == '{';
    }
    std::string_view part = without_blanks(text.substr(start, end - start));
    std::size_t lists = 0;
    for (; part.ends_with(kItemMark); ++lists) part.remove_suffix(kItemMark.size());
    if (part.empty() && lists == 0) input.fail("a dot needs a name on each side");
    if (!part.empty()) path.push_back(read_phrase(input, part));
    path.resize(path.size() + lists);
  }
  if (path.size() > kMostSteps) input.fail(fmt::format("a path has up to {} parts", kMostSteps));
  return path;
}

std::optional<double> read_scale(const Input& input) {
  const double scale = input.json().is_number() ? double_of(input.json().text()) : 0;
  if (scale == 0) input.fail_type("a number other than 0");
  return scale;
}

ColumnMap read_column_map(const Input& input) {
  ColumnMap column{.pointer = input.pointer(), .heading = checked_text(input, input.key())};
  std::optional<Input> to = input.json().is_null() ? std::nullopt : std::optional{input};
  if (input.json().is_object()) {
    InputObject fields{input};
    to = fields.optional("to");
    if (const auto scale = fields.optional("scale")) column.scale = read_scale(*scale);
    if (const auto split = fields.optional("split")) {
      for (const Input& separator : one_or_more(*split, 2)) {
        column.split.push_back(text_of(separator));
        if (column.split.back().size() > kMostChoices) separator.fail("a separator has up to 20 bytes");
      }
    }
    for (const Input& value : members_of(fields.optional("values"), 100 * kMostEntries)) {
      column.values[std::string(without_blanks(value.key()))] = as_cell(value);
    }
    if (const auto text = fields.optional("text")) column.is_text = text->boolean().value_or(false);
    fields.finish();
    if (!to && !column.split.empty()) input.fail("'split' needs 'to'");
  }
  for (const Input& path : to ? one_or_more(*to, kMostChoices) : std::vector<Input>{}) {
    column.to.push_back(read_mapped_path(path, text_of(path)));
  }
  if (column.split.size() == 2 && column.to.size() == 1) input.fail("two separators need several paths in 'to'");
  return column;
}

FixedValue read_fixed_value(const Input& input) {
  FixedValue fixed{input.pointer(), read_mapped_path(input, checked_text(input, input.key())), input.json()};
  if (input.json().is_string() && input.json().text().find('{') != std::string::npos) {
    fixed.phrase = read_phrase(input, text_of(input));
  }
  return fixed;
}

void read_id_keys(InputObject& fields, TableMap& table) {
  const auto key = fields.optional("key");
  const auto id = fields.optional("id");
  if (key && id) id->fail("give 'key' or 'id', not both");
  table.id_pointer = (id ? *id : key.value_or(fields.input())).pointer();
  table.id = id ? read_phrase(*id, text_of(id)) : Phrase{{key ? text_of(key) : "id", true}};
  if (const auto new_ids = fields.optional("new_ids")) {
    static constexpr auto kChoices = std::to_array<std::string_view>({"add", "skip", "refuse"});
    table.new_ids = static_cast<NewIds>(new_ids->choice("choice", kChoices).value_or(0));
  }
}

void read_row_keys(InputObject& fields, TableMap& table) {
  if (const auto header = fields.optional("header")) {
    std::vector<std::uint32_t>& rows = table.header.emplace();
    for (const Input& row : one_or_more(*header, kMostHeaderLevels)) {
      rows.push_back(row.whole(rows.empty() ? 1 : rows.back() + 2, kLastRow).value_or(1) - 1);
    }
  }
  if (const auto count = fields.optional("skip_rows")) table.skip_rows = count->whole(0, kLastRow).value_or(0);
  if (const auto prefixes = fields.optional("skip_prefixes")) {
    table.skip_prefixes.emplace();
    for (const Input& prefix : one_or_more(*prefixes, kMostChoices)) table.skip_prefixes->push_back(text_of(prefix));
  }
  for (const Input& filter : members_of(fields.optional("where"), kMostChoices)) {
    table.where.push_back({filter.pointer(), checked_text(filter, filter.key()), cells_of(filter)});
  }
  if (const auto empty = fields.optional("empty")) table.empty = cells_of(*empty);
}

TableMap read_table_map(const Input& input) {
  InputObject fields{input};
  TableMap table{.pointer = input.pointer(),
                 .file = text_of(fields.required("file")),
                 .sheet = text_of(fields.optional("sheet")),
                 .encoding = text_of(fields.optional("encoding"))};
  // A map that was written on Windows serves anywhere.
  std::ranges::replace(table.file, '\\', '/');
  if (const auto section = fields.required("section")) {
    table.section = Shape::sections()[section->choice("section", Shape::sections()).value_or(0)];
  }
  read_id_keys(fields, table);
  read_row_keys(fields, table);
  for (const Input& column : members_of(fields.required("columns"), kMostEntries)) {
    table.columns.push_back(read_column_map(column));
  }
  for (const Input& fixed : members_of(fields.optional("set"), kMostEntries)) {
    if (!fixed.json().is_null()) table.set.push_back(read_fixed_value(fixed));
  }
  fields.finish();
  return table;
}

}  // namespace

bool has_cells(const Phrase& phrase) { return std::ranges::any_of(phrase, &Piece::is_cell); }

const TableMap& TableMap::plain() {
  static const TableMap map{.id = {Piece{"id", true}},
                            .columns = {{.heading = "*", .to = {MappedPath{Phrase{Piece{"*"}}}}}}};
  return map;
}

std::vector<std::string_view> TableMap::headings_used() const {
  std::vector<std::string_view> names;
  const auto add = [&](const Phrase& phrase) {
    for (const Piece& piece : phrase) {
      if (piece.is_cell) names.emplace_back(piece.text);
    }
  };
  add(id);
  for (const ColumnMap& column : columns) {
    for (const MappedPath& path : column.to) std::ranges::for_each(path, add);
  }
  for (const FixedValue& fixed : set) {
    std::ranges::for_each(fixed.to, add);
    add(fixed.phrase);
  }
  for (const RowFilter& filter : where) names.emplace_back(filter.heading);
  return names;
}

std::set<std::string> TableMap::headings() const {
  std::set<std::string> names;
  for (const std::string_view name : headings_used()) names.insert(folded(name));
  for (const ColumnMap& column : columns) names.insert(folded(column.heading));
  return names;
}

std::vector<TableMap> read_map(const Input& input) {
  InputObject fields{input};
  text_of(fields.optional("$schema"));
  const auto listed = fields.required("tables");
  fields.finish();
  if (!listed) return {};
  if (listed->json().is_array() && listed->json().children().empty()) listed->fail("must hold at least one table");
  std::vector<TableMap> tables;
  for (const Input& table : at_most(kMostEntries, *listed, listed->items())) tables.push_back(read_table_map(table));
  return tables;
}

}  // namespace riposte::tables
