#include "service/spreadsheets/xlsx_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "resolver/core/fixed.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/json.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/numbers.hpp"

namespace riposte::tables {
namespace {

NumberFormat builtin_format(unsigned id) {
  // 27 to 36 and 50 to 58 are the dates of East Asian locales.
  const bool date =
      (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
  return {.date = date, .percent = id == 9 || id == 10, .grouped = id == 3};
}

NumberFormat custom_format(std::string_view code) {
  constexpr std::size_t kMostPadding = 30;
  if (code.find_first_not_of('0') == std::string_view::npos) return {.padded_to = std::min(code.size(), kMostPadding)};
  NumberFormat format{.grouped = code == "#,##0"};
  for (std::size_t i = 0; i < code.size(); ++i) {
    const char c = to_lower(code[i]);
    if (c == '"' || c == '[') i = std::min(code.find(c == '"' ? '"' : ']', i + 1), code.size());
    if (c == '\\' || c == '_' || c == '*') ++i;
    format.percent |= c == '%';
    format.date |= std::string_view{"ymdhs"}.find(c) != std::string_view::npos;
  }
  return format;
}

/// Workbooks write what XML can't hold, such as a carriage return, as `_x000D_`.
std::string unescaped(std::string_view text) {
  constexpr std::size_t kLength = 7;
  std::string result;
  for (std::size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
    std::size_t end = at;
    std::string escapes;
    for (; text.size() >= end + kLength && text.substr(end, 2) == "_x" && text[end + kLength - 1] == '_' &&
           from_hex(text.substr(end + 2, 4));
         end += kLength) {
      escapes.append("\\u").append(text.substr(end + 2, 4));
    }
    if (escapes.empty()) end = at + 2;
    result += text.substr(0, escapes.empty() ? end : at);
    try {
      if (!escapes.empty()) result += Json::parse('"' + escapes + '"').text();
    } catch (const MalformedJson&) {
      fail_damaged("it holds half of a character");
    }
    text.remove_prefix(end);
  }
  return result.append(text);
}

Cell broken(std::uint32_t column, std::string reason) { return {column, Cell::Kind::kBroken, std::move(reason)}; }

Cell date_cell(std::uint32_t column) {
  return broken(column, "the spreadsheet made a date or a time of this; format the cell as text and type it again");
}

Cell number_cell(std::uint32_t column, std::string_view stored, const NumberFormat& format) {
  double value = 0;
  const auto [end, error] = std::from_chars(stored.begin(), stored.end(), value);
  if (error != std::errc{} || end != stored.end() || !std::isfinite(value)) fail_damaged("a number is not one");
  if (format.date) return date_cell(column);
  std::string text = plain_decimal(without_noise(decimal_of(value)), format.percent ? 2 : 0);
  if (text.size() < format.padded_to && parse_integer(text) > 0) text.insert(0, format.padded_to - text.size(), '0');
  return {column, format.grouped ? Cell::Kind::kGroupedNumber : Cell::Kind::kNumber,
          format.percent ? text + "%" : text};
}

Cell string_cell(std::uint32_t column, std::string_view text) {
  if (!is_plain_text(text)) fail_damaged("its text is not UTF-8");
  return text_cell(column, text);
}

}  // namespace

std::vector<NumberFormat> read_formats(std::string_view styles_xml) {
  pugi::xml_document styles;
  parse_xml(styles_xml, styles);
  std::map<unsigned, NumberFormat> custom;
  for (const pugi::xml_node format : child_named(styles.document_element(), "numFmts").children()) {
    custom[format.attribute("numFmtId").as_uint()] = custom_format(format.attribute("formatCode").value());
  }
  std::vector<NumberFormat> formats;
  for (const pugi::xml_node style : child_named(styles.document_element(), "cellXfs").children()) {
    const unsigned id = style.attribute("numFmtId").as_uint();
    formats.push_back(custom.contains(id) ? custom[id] : builtin_format(id));
  }
  return formats;
}

std::string rich_text(pugi::xml_node item) {
  std::string text;
  for (const pugi::xml_node part : item.children()) {
    const std::string_view name = local_name(part.name());
    if (name == "t" || name == "r") text += unescaped((name == "t" ? part : child_named(part, "t")).child_value());
  }
  return text;
}

Cell read_xlsx_cell(pugi::xml_node element, std::uint32_t column, const SharedParts& shared) {
  const std::string_view type = element.attribute("t").value();
  if (type == "inlineStr") return string_cell(column, rich_text(child_named(element, "is")));
  const pugi::xml_node value = child_named(element, "v");
  const std::string_view stored = trimmed(value.child_value());
  const bool lacks_result =
      stored.empty() ? type != "str" || value.empty() : shared.awaits_calculation && stored == "0";
  if (lacks_result && !child_named(element, "f").empty()) {
    return broken(column, "this formula has no saved result; recalculate the workbook in a spreadsheet and save it");
  }
  if (stored.empty()) return {};
  if (type == "s") {
    const auto index = static_cast<std::size_t>(parse_integer(stored).value_or(-1));
    if (index >= shared.strings.size()) fail_damaged("a cell refers to a string that is not there");
    return string_cell(column, shared.strings[index]);
  }
  if (type == "str") return string_cell(column, unescaped(stored));
  if (type == "b") return {.column = column, .text = stored == "0" || stored == "false" ? "FALSE" : "TRUE"};
  if (type == "d") return date_cell(column);
  if (type == "e") {
    Cell cell = string_cell(column, stored);
    return cell.kind == Cell::Kind::kBroken
               ? cell
               : broken(column, fmt::format("the spreadsheet's formula failed with {}", quote(cell.text)));
  }
  const std::size_t style = element.attribute("s").as_uint();
  return number_cell(column, stored, style < shared.formats.size() ? shared.formats[style] : NumberFormat{});
}

}  // namespace riposte::tables
