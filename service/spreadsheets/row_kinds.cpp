#include "service/spreadsheets/row_kinds.hpp"

#include <algorithm>
#include <set>

#include "service/base/encoding.hpp"
#include "service/spreadsheets/numbers.hpp"

namespace riposte::tables {
namespace {

/// `words` has a space on each side of each.
bool is_among(std::string_view word, std::string_view words) {
  return word.size() < words.size() && words.find(" " + folded(word) + " ") != std::string_view::npos;
}

/// Such as `int`, `int32`, `float?`, `[]string`, `list,int` or `Dictionary<int,int>`.
bool is_type(std::string_view text) {
  if (text.starts_with("repeated ")) text.remove_prefix(text.find(' ') + 1);
  if (text.find(' ') < text.find_first_of(",<")) return false;
  text.remove_prefix(std::min(text.find_first_not_of("[]("), text.size()));
  return is_among(text.substr(0, text.find_first_of("[<(,?!#&:|")),
                  " int uint integer int8 int16 int32 int64 uint8 uint16 uint32 uint64 long ulong short byte float "
                  "float32 float64 double decimal number bool boolean string str text enum array list map dict "
                  "dictionary json datetime ");
}

bool has_numbers(const Row& row) {
  return std::ranges::any_of(row.cells, [](const Cell& cell) { return read_number(cell.text).has_value(); });
}

bool is_type_row(const Row& row, std::uint32_t key) {
  const Cell* id = row.find(key);
  const std::size_t types = std::ranges::count_if(row.cells, [](const Cell& cell) { return is_type(cell.text); });
  // A studio's own enums are types too, so only some of the cells can be known for one.
  return id != nullptr && is_type(id->text) && types >= 2 && 3 * types >= row.cells.size() && !has_numbers(row);
}

/// 2 for what can only mean "the id", and 1 for what may also be one.
int signs_of_label(std::string_view id) {
  if (is_among(id, " id identifier 编号 編號 序号 主键 索引 番号 번호 아이디 ") || id.ends_with("编号")) return 2;
  if (id.size() > 2 && folded(id.substr(id.size() - 2)) == "id") {
    const auto before = static_cast<unsigned char>(id[id.size() - 3]);
    if (before == ' ' || before >= 0x80) return 2;
  }
  return id != folded(id) && is_among(id, " key code name no. ") ? 1 : 0;
}

}  // namespace

HeadRows find_head_rows(std::span<const Row* const> rows, std::uint32_t key,
                        const std::function<bool(std::uint32_t column)>& takes_only_numbers) {
  constexpr std::size_t kMostHeadRows = 5;
  const auto has_numeric_id = [&](const Row* row) {
    const Cell* id = row->find(key);
    return id == nullptr || parse_integer(id->text);
  };
  const auto body = rows.subspan(std::min(rows.size(), kMostHeadRows));
  HeadRows head;
  for (std::size_t i = 0; i < rows.size() - body.size() && !has_numbers(*rows[i]); ++i) {
    if (is_type_row(*rows[i], key)) {
      head = {i + 1, rows[i]};
      continue;
    }
    const Cell* id = rows[i]->find(key);
    std::set<std::string_view> words;
    for (const Cell& cell : rows[i]->cells) {
      if (cell.kind == Cell::Kind::kText && takes_only_numbers(cell.column)) words.insert(cell.text);
    }
    const int in_id = id == nullptr ? 0 : signs_of_label(id->text);
    const bool among_numbers = id != nullptr && !body.empty() && std::ranges::all_of(body, has_numeric_id);
    const std::size_t signs = in_id + words.size() + (among_numbers ? 1 : 0) + (head.types != nullptr ? 1 : 0);
    if (signs >= 2) {
      head = {i + 1, head.types};
    } else if (i == head.count) {
      head.next_is_doubtful = in_id > 0;
    }
  }
  return head;
}

std::string_view switch_off_prefix(std::string_view text) {
  if (text.starts_with('_')) return "_";
  return text.starts_with("//") ? "//" : "";
}

bool is_summary(std::string_view id) {
  return is_among(id, " total totals subtotal grand_total sum average 合计 合計 ");
}

bool may_be_no_id(std::string_view id) {
  return is_type(id) || signs_of_label(id) > 0 || !switch_off_prefix(id).empty();
}

}  // namespace riposte::tables
