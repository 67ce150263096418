#include "service/spreadsheets/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/numbers.hpp"
#include "service/spreadsheets/row_kinds.hpp"

namespace riposte::tables {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kNowhere = std::string_view::npos;

/// With `loosely`, also as people answer a question, and as spreadsheets in other languages write it.
std::optional<bool> read_truth(std::string_view text, bool loosely) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"true", "false", "yes", "no", "y", "n", "1", "0", "wahr", "falsch", "vrai",
                                       "faux", "verdadero", "falso", "verdadeiro", "falso", "vero", "falso"});
  for (std::size_t i = 0; i < (loosely ? kWords.size() : 2); ++i) {
    if (equal_ignoring_case(text, kWords[i])) return i % 2 == 0;
  }
  return std::nullopt;
}

bool hides_a_formula(std::string_view text) {
  // Where semicolons separate fields, a spreadsheet starts a new cell after each, and after each line end.
  for (std::size_t at = 0; (at = text.find_first_of(";\n", at)) != kNowhere;) {
    at = text.find_first_not_of(" \";\n", at);
    if (at != kNowhere && std::string_view{"=+-@"}.find(text[at]) != kNowhere) return true;
  }
  return false;
}

/// Whether a spreadsheet that opens this text, and then the import, leave it as it is.
bool stays_text(std::string_view text) {
  static constexpr auto kMonths = std::to_array<std::string_view>(
      {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"});
  const auto is_control = [](unsigned char c) { return c < 0x20 && c != '\n'; };
  if (text.empty() || without_blanks(text) != text || std::ranges::any_of(text, is_control)) return false;
  if (read_truth(text, false) || hides_a_formula(text) || text_cell(0, text).kind != Cell::Kind::kText) return false;
  const bool may_be_date = kDigits.find(text.back()) != kNowhere && text.find('_') == kNowhere;
  if (may_be_date && std::ranges::count(kMonths, folded(text.substr(0, 3))) > 0) return false;
  if (is_identifier(text.substr(0, 1)) || text.front() == '!') return true;
  if (kDigits.find(text.front()) != kNowhere || text.front() == '(') return text.find_first_of("*|_<>") != kNowhere;
  // Letters of other scripts, but not the signs and digits that some locales read: ¥, €, − and the full-width forms.
  const auto lead = static_cast<unsigned char>(text.front());
  return lead > 0xC2 && lead != 0xE2 && lead != 0xEF;
}

std::optional<Json> try_json(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const MalformedJson&) {
    return std::nullopt;
  }
}

/// Text in double quotes is a JSON string. A name or a description keeps quotes that it has no need of.
std::optional<Json> read_quoted(std::string_view text, const Shape& shape) {
  const bool as_formula = text.starts_with("=\"");
  if (as_formula) text.remove_prefix(1);
  auto quoted = text.starts_with('"') && text.ends_with('"') ? try_json(text) : std::nullopt;
  return quoted && shape.prose && !as_formula && stays_text(quoted->text()) ? std::nullopt : quoted;
}

Json read_json(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const MalformedJson& error) {
    const bool curly = text.find("\u201D") != kNowhere || text.find("\u201C") != kNowhere;
    throw Unreadable(fmt::format("{}{}", error.what(), curly ? "; it has curly quotes where JSON needs \"" : ""));
  }
}

/// `2024-03-01` and `1/3/2024` would pass for formulas.
bool is_date(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, text.find('/') == kNowhere ? '-' : '/');
  const auto is_part = [](std::string_view part) { return part.size() <= 4 && parse_integer(part) > 0; };
  return parts.size() == 3 && std::ranges::all_of(parts, is_part) && (parts[0].size() == 4 || parts[2].size() == 4);
}

[[noreturn]] void refuse_rounded_id(std::string_view text) {
  throw Unreadable(
      fmt::format("the spreadsheet rounded this to {}; format the cell as text and type it again", quote(text)));
}

Json number_value(std::string_view text, const TypedNumber& number, bool doubts_points) {
  if (!number.as_thousands.empty() && (number.mark == ',' || doubts_points)) {
    const std::string decimal = std::string(text).insert(text.find(number.mark) + 4, "0");
    throw Unreadable(fmt::format("{} may mean {} or {}; write {} or {}, or save the sheet as xlsx", quote(text),
                                 number.as_thousands, number.value, number.as_thousands, decimal));
  }
  if (auto value = try_json(number.value)) return std::move(*value);
  throw Unreadable(fmt::format("{} is too large", quote(text)));
}

std::string_view expected_of(const Shape& shape) {
  if (shape.number) return "a number";
  if (shape.boolean) return "true or false";
  return shape.list ? "a list in JSON" : "an object in JSON, or a column for each of its keys";
}

Json read_scalar(std::string_view text, const Shape& shape, bool doubts_points) {
  if (auto quoted = shape.text ? read_quoted(text, shape) : std::nullopt) return std::move(*quoted);
  if (shape.anything && text == "null") return {};
  const bool padded = text.size() > 1 && text.front() == '0' && text.find_first_not_of(kDigits) == kNowhere;
  if (const auto number = shape.number && !(shape.may_be_id && padded) ? read_number(text) : std::nullopt) {
    return number_value(text, *number, doubts_points);
  }
  if (const auto truth = shape.boolean ? read_truth(text, !shape.text) : std::nullopt) return Json::boolean(*truth);
  if (!shape.text) throw Unreadable(fmt::format("must be {}, not {}", expected_of(shape), quote(text)));
  if (shape.number && !shape.anything && is_date(text)) {
    throw Unreadable(fmt::format("{} is a date; if it is a formula, put spaces around its signs", quote(text)));
  }
  if (!shape.prose) refuse_if_rounded(text);
  return Json::string(text);
}

Json read_list(std::string_view text, const Shape& item, bool doubts_points) {
  if (!item.text && !item.number) throw Unreadable("must be a list in JSON, or have columns for each item");
  const std::vector<std::string_view> parts = split_at(text, "|");
  if (parts.size() == 1 && holds_a_separator(text)) {
    throw Unreadable(fmt::format(R"({} may be one item or several; write a|b, or JSON such as ["a, b"])", quote(text)));
  }
  Json list = Json::array();
  for (const std::string_view part : parts) {
    if (!part.empty()) list.push_back(read_scalar(part, item, doubts_points));
  }
  return list;
}

const Shape& id_shape() {
  static const Shape shape = Shape::entry_of("skills").member("tags").item();
  return shape;
}

std::string json_cell(const Json& value) {
  std::string text = value.dump();
  if (!hides_a_formula(text)) return text;
  for (std::size_t at = 0; (at = text.find(';', at)) != kNowhere;) text.replace(at, 1, "\\u003b");
  return text;
}

}  // namespace

Json read_value(const Cell& cell, const Shape& shape, bool doubts_points) {
  if (cell.kind == Cell::Kind::kBroken) throw Unreadable(cell.text);
  doubts_points &= cell.kind == Cell::Kind::kText;
  const std::string_view text = cell.text;
  constexpr std::size_t kDigitsKept = 15;
  const bool long_number = cell.is_number() && text.size() > kDigitsKept && text.front() != '0';
  if (long_number && !shape.number && text.find_first_not_of(kDigits) == kNowhere) refuse_rounded_id(text);
  // Bare digits are an id's text, so an id that JSON had as a number needs a form of its own to keep the hash.
  if (shape.text && !shape.prose && !shape.number && !shape.list && text.starts_with('[') && text.ends_with(']')) {
    const std::string_view digits = text.substr(1, text.size() - 2);
    if (auto id = digits.find_first_not_of("-0123456789") == kNowhere ? try_json(digits) : std::nullopt) {
      return std::move(*id);
    }
  }
  if ((text.starts_with('[') || text.starts_with('{')) && (shape.list || shape.object)) {
    const bool may_be_a_note = shape.anything && text.find('"') == kNowhere;
    return may_be_a_note ? try_json(text).value_or(Json::string(text)) : read_json(text);
  }
  if (!shape.list || shape.text || shape.number) return read_scalar(text, shape, doubts_points);
  refuse_joined_numbers(cell);
  return read_list(text, shape.item(), doubts_points);
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view separator) {
  static constexpr auto kWide = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{",", "\uFF0C"}, {";", "\uFF1B"}, {":", "\uFF1A"}, {"|", "\uFF5C"}});
  const auto* pair = std::ranges::find_if(kWide, [&](const auto& known) { return known.first == separator; });
  const std::string_view wide = pair == kWide.end() ? separator : pair->second;
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view found = text.substr(at).starts_with(separator) ? separator : wide;
    if (!text.substr(at).starts_with(found)) continue;
    parts.push_back(without_blanks(text.substr(start, at - start)));
    start = at + found.size();
    at = start - 1;
  }
  parts.push_back(without_blanks(text.substr(start)));
  return parts;
}

bool holds_a_separator(std::string_view text) {
  static constexpr auto kSeparators =
      std::to_array<std::string_view>({",", ";", "|", "\n", "\uFF0C", "\uFF1B", "\uFF5C", "\u3001", "\uFF64"});
  return std::ranges::any_of(kSeparators, [&](std::string_view mark) { return text.find(mark) != kNowhere; });
}

void refuse_if_rounded(std::string_view text) {
  if (text.find("E+") != kNowhere && read_number(text)) refuse_rounded_id(text);
}

void refuse_joined_numbers(const Cell& cell) {
  if (cell.kind != Cell::Kind::kGroupedNumber || parse_integer(cell.text) < 1'000) return;
  throw Unreadable(fmt::format(
      "the spreadsheet made the one number {} of this list; format the cell as text and type it again", cell.text));
}

std::string read_id(const Cell& cell) { return read_value(cell, id_shape(), false).text(); }

std::string cell_text(const Json& value, const Shape& shape) {
  std::string plain = value.text();
  if (value.is_number() && !shape.number) return "[" + plain + "]";
  if (!value.is_string() && !plain.empty()) return without_noise(plain) == plain ? plain : plain + '0';
  for (const Json& item : value.children()) plain.append(plain.empty() ? "" : "|").append(item.text());
  try {
    if (stays_text(plain) && read_value({.text = plain}, shape, false).dump() == value.dump()) return plain;
  } catch (const Unreadable&) {
    return json_cell(value);
  }
  return json_cell(value);
}

std::string id_text(const std::string& id) {
  return may_be_no_id(id) ? Json::string(id).dump() : cell_text(Json::string(id), id_shape());
}

}  // namespace riposte::tables
