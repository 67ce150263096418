#include "service/spreadsheets/sheet.hpp"

#include <fmt/format.h>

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

namespace {

/// A CSV file holds an error in the language of the spreadsheet that saved it.
bool is_formula_error(std::string_view text) {
  // English, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Polish, Swedish and Turkish.
  static const std::vector<std::string_view> errors = split(
      "#N/A #REF! #DIV/0! #VALUE! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #FIELD! #BLOCKED! #CONNECT! #BUSY! "
      "#UNKNOWN! #GETTING_DATA "
      "#NV #BEZUG! #WERT! #ZAHL! #ÜBERLAUF! #KALK! "
      "#VALEUR! #NOM? #NOMBRE! #NUL! #EPARS! #PROPAGATION! "
      "#N/D #¡REF! #¡DIV/0! #¡VALOR! #¿NOMBRE? #¡NUM! #¡NULO! #¡DESBORDAMIENTO! "
      "#VALOR! #NOME? #NÚM! #NULO! "
      "#RIF! #VALORE! #NULLO! "
      "#N/B #VERW! #DEEL/0! #WAARDE! #NAAM? #GETAL! #LEEG! "
      "#Н/Д #ССЫЛКА! #ДЕЛ/0! #ЗНАЧ! #ИМЯ? #ЧИСЛО! #ПУСТО! "
      "#N/D! #ADR! #DZIEL/0! #ARG! #NAZWA? #LICZBA! #ZERO! "
      "#SAKNAS! #REFERENS! #DIVISION/0! #VÄRDEFEL! #NAMN? #OGILTIGT! "
      "#YOK #BAŞV! #SAYI/0! #DEĞER! #AD? #SAYI!",
      ' ');
  if (text.starts_with('#')) return std::ranges::count(errors, text) > 0;
  // LibreOffice numbers its own.
  if (!text.starts_with("Err:") && !text.starts_with("Err :") && !text.starts_with("Fehler:")) return false;
  return parse_integer(text.substr(text.find(':') + 1)).value_or(0) / 100 == 5;
}

}  // namespace

Cell text_cell(std::uint32_t column, std::string_view text) {
  text = without_blanks(text);
  if (is_formula_error(text)) {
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

std::span<const Row> Sheet::rows_from(std::size_t index) const {
  return {std::ranges::lower_bound(rows, index, {}, &Row::index), rows.end()};
}

const Row* Sheet::find(std::uint32_t index) const {
  const std::span<const Row> rest = rows_from(index);
  return !rest.empty() && rest.front().index == index ? rest.data() : nullptr;
}

std::string column_name(std::uint32_t column) {
  std::string letters;
  for (std::uint32_t rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
  }
  return letters;
}

std::optional<std::uint32_t> column_named(std::string_view letters) {
  constexpr std::uint32_t kMostColumns = 1U << 14U;
  std::uint32_t number = 0;
  for (const char c : letters) {
    number = number * 26 + (c - 'A' + 1);
    if (c < 'A' || c > 'Z' || number > kMostColumns) return std::nullopt;
  }
  return number == 0 ? std::nullopt : std::optional{number - 1};
}

std::string cell_name(std::uint32_t row, std::uint32_t column) { return column_name(column) + std::to_string(row + 1); }

std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

void Allowance::spend(std::size_t values, std::size_t bytes) {
  if (bytes > bytes_) throw TooLarge(fmt::format("too large: the limit is {} MiB, unpacked", limits_.mebibytes));
  if (values > values_) throw TooLarge(fmt::format("too large: the limit is {} values", limits_.values));
  bytes_ -= bytes;
  values_ -= values;
}

}  // namespace riposte::tables
