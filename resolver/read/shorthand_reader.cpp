#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/formula/compile.hpp"
#include "resolver/read/reading.hpp"

namespace riposte::reader {
namespace {

using Row = TableRows::Row;

/// Says whether it is constant.
bool check(const Reading& reading, const Input& input, Symbol name, NamedFormula& named) {
  const std::size_t earlier_faults = input.faults().count();
  bool is_constant = false;
  if (input.json().is_string() || input.json().is_number() || input.json().is_boolean()) {
    const std::string text = reading.symbols.text(name);
    is_constant = check_definition(input, text, named, reading.scope, reading.rules.vocabulary, reading.symbols);
  } else {
    input.fail_type("a number, a boolean or a formula in quotes");
  }
  named.faulty = input.faults().count() > earlier_faults;
  return is_constant || named.faulty;
}

bool is_level(const Json& json) { return json.is_object() || json.is_array(); }

/// A key that is a number as JSON would write it.
std::optional<Fixed> number_in(const std::string& key) {
  const std::string_view digits = std::string_view{key}.substr(key.starts_with('-') ? 1 : 0);
  const bool plain = !digits.empty() && digits.find_first_not_of("0123456789.") == std::string_view::npos &&
                     std::ranges::count(digits, '.') <= 1 && digits.front() != '.' && digits.back() != '.';
  return plain ? Fixed::parse(key) : std::nullopt;
}

bool has_numeric_keys(const Json& level) {
  return level.is_array() ||
         std::ranges::all_of(level.children(), [](const Json& row) { return number_in(row.key()).has_value(); });
}

void read_level(const Reading& reading, const Input& input, const TableRows& shape, int level, std::vector<Row>& rows) {
  if (!is_level(input.json())) return input.fail_type("an object or a list");
  const bool listed = input.json().is_array();
  if (listed && !shape.numeric.at(level))
    return input.fail("the other rows have text keys, so this one can't be a list");
  for (const Input& entry : listed ? input.items() : input.entries()) {
    Row row{.key = Fixed::from_whole(static_cast<std::int64_t>(rows.size()) + 1)};
    if (!listed)
      row.key = shape.numeric.at(level) ? *number_in(entry.key()) : as_operand(reading.symbols.intern(entry.key()));
    if (level + 1 == shape.key_count) {
      read(reading, entry, row.value);
    } else {
      read_level(reading, entry, shape, level + 1, row.columns);
    }
    rows.push_back(std::move(row));
  }
  std::ranges::sort(rows, {}, &Row::key);
  if (const auto twin = std::ranges::adjacent_find(rows, {}, &Row::key); twin != rows.end()) {
    input.fail(fmt::format("two keys are both {}", twin->key.text()));
  }
}

}  // namespace

void read(const Reading& reading, const Input& input, Constant& value) {
  if (!check(reading, input, value.id, value))
    input.fail("a constant can't read the battle; put this under 'formulas'");
}

void read(const Reading& reading, const Input& input, FormulaRule& value) {
  if (!input.json().is_object()) return read(reading, input, FormulaText{value.id, value});
  read_object(reading, input, value);
  for (auto name = value.parameters.begin(); name != value.parameters.end(); ++name) {
    if (std::find(value.parameters.begin(), name, *name) == name) continue;
    input.find("parameters")->fail(fmt::format("two parameters are named {}", quote(*name)));
  }
}

void read(const Reading& reading, const Input& input, FormulaText field) {
  check(reading, input, field.name, field.formula);
}

void read(const Reading& reading, const Input& written, TableRows& value) {
  // The keys that are there decide its shape.
  Json json = written.json();
  json.drop_nulls();
  const std::span<const Json> rows = json.children();
  if (is_level(json) && std::ranges::all_of(rows, &Json::is_null))
    return written.fail("a table needs at least one row");
  value.key_count = std::ranges::any_of(rows, is_level) ? 2 : 1;
  const bool has_columns = std::ranges::any_of(rows, [](const Json& row) { return !row.children().empty(); });
  value.numeric = {has_numeric_keys(json), has_columns && std::ranges::all_of(rows, has_numeric_keys)};
  read_level(reading, Input{json, written.faults(), written.pointer()}, value, 0, value.rows);
}

}  // namespace riposte::reader
