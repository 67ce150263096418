#include "service/spreadsheets/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "service/base/encoding.hpp"

namespace riposte::tables {

std::string_view without_blanks(std::string_view text) {
  static constexpr auto kBlanks = std::to_array<std::string_view>({"\u00A0", "\u202F", "\u3000", "\u200B", "\uFEFF"});
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = trimmed(text);
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string folded(std::string_view name) {
  std::string result{without_blanks(name)};
  for (char& c : result) c = c == ' ' || c == '-' || c == '\n' ? '_' : to_lower(c);
  return result;
}

Cell text_cell(std::uint32_t column, std::string_view text) {
  static constexpr auto kErrors = std::to_array<std::string_view>(
      {"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"});
  text = without_blanks(text);
  if (text.starts_with('#') && std::ranges::count(kErrors, text) > 0) {
    return {column, Cell::Kind::kBroken, fmt::format("the spreadsheet's formula failed with {}", text)};
  }
  Cell cell{.column = column};
  cell.text.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    // Trimmed text never ends with a carriage return.
    if (text[i] != '\r' || text[i + 1] != '\n') cell.text += text[i] == '\r' ? '\n' : text[i];
  }
  return cell;
}

const Cell* Row::find(std::uint32_t column) const {
  const auto found = std::ranges::lower_bound(cells, column, {}, &Cell::column);
  return found != cells.end() && found->column == column ? &*found : nullptr;
}

const Cell* Row::id_heading() const {
  const auto found = std::ranges::find_if(cells, [](const Cell& cell) { return equal_ignoring_case(cell.text, "id"); });
  return found == cells.end() ? nullptr : &*found;
}

const Row* Sheet::header() const {
  const auto found = std::ranges::find_if(rows, [](const Row& row) { return row.id_heading() != nullptr; });
  return found == rows.end() ? nullptr : &*found;
}

std::string cell_name(std::uint32_t row, std::uint32_t column) {
  std::string letters;
  for (std::uint32_t rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
  }
  return letters + std::to_string(row + 1);
}

void Allowance::spend(std::size_t values, std::size_t bytes) {
  if (bytes > bytes_) throw TooLarge(fmt::format("too large: the limit is {} MiB, unpacked", limits_.mebibytes));
  if (values > values_) throw TooLarge(fmt::format("too large: the limit is {} values", limits_.values));
  bytes_ -= bytes;
  values_ -= values;
}

}  // namespace riposte::tables
