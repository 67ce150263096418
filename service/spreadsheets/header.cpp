#include "service/spreadsheets/header.hpp"

#include <algorithm>
#include <numeric>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/spreadsheets/map.hpp"

namespace riposte::tables {
namespace {

std::vector<std::uint32_t> columns_at(std::string_view letters) {
  const auto column = [](std::string_view name) {
    return name.starts_with('$') ? column_named(name.substr(1)) : std::nullopt;
  };
  const std::size_t colon = letters.find(':');
  const auto first = column(letters.substr(0, colon));
  const auto last = column(letters.substr(colon + 1));
  if (!first || !last || *last < *first) return {};
  std::vector<std::uint32_t> columns(*last - *first + 1);
  std::iota(columns.begin(), columns.end(), *first);
  return columns;
}

}  // namespace

Header::Header(const Sheet& sheet, std::vector<std::uint32_t> levels, Allowance& work) : levels_(std::move(levels)) {
  for (const std::uint32_t level : levels_) {
    if (const Row* row = sheet.find(level)) add_level(sheet, *row, work);
  }
  for (const auto& [column, heading] : headings_) by_folded_name_.emplace(folded(heading.name), column);
}

void Header::add_level(const Sheet& sheet, const Row& row, Allowance& work) {
  std::map<std::uint32_t, const Merge*> merges;
  for (const Merge& merge : sheet.merges) {
    if (merge.row <= row.index && row.index <= merge.last_row) merges[merge.column] = &merge;
  }
  const bool is_top = row.index == levels_.front();
  std::string parent;
  for (const Cell& cell : row.cells) {
    const auto merge = merges.find(cell.column);
    if (merge != merges.end() && merge->second->row < row.index && !is_top) continue;
    // A CSV file has no merged cells, and keeps the upper heading only over the first of its columns.
    const auto above = headings_.find(cell.column);
    const auto before = headings_.find(cell.column - 1);
    if (above != headings_.end()) {
      parent = above->second.name + ".";
    } else if (!sheet.merges.empty() || before == headings_.end() || before->second.row != row.index) {
      parent.clear();
    }
    const std::uint32_t last = merge == merges.end() ? cell.column : merge->second->last_column;
    for (std::uint32_t column = cell.column; column <= last; ++column) {
      work.spend(column == cell.column ? 0 : 1, parent.size() + cell.text.size());
      const bool broken = cell.kind == Cell::Kind::kBroken;
      headings_[column] = {broken ? cell.text : parent + cell.text, row.index, column != cell.column, broken};
    }
  }
}

std::vector<std::uint32_t> Header::find(std::string_view name) const {
  std::vector<std::uint32_t> exact;
  std::vector<std::uint32_t> alike;
  for (auto [each, end] = by_folded_name_.equal_range(folded(name)); each != end; ++each) {
    (headings_.at(each->second).name == name ? exact : alike).push_back(each->second);
  }
  if (!exact.empty()) return exact;
  return alike.empty() ? columns_at(name) : alike;
}

std::string Header::why_missing(std::string_view name) const {
  constexpr std::size_t kMostCompared = 1'000;
  std::vector<std::string_view> names;
  for (const auto& [column, heading] : headings_) {
    if (names.size() == kMostCompared) break;
    if (!heading.continues) names.emplace_back(heading.name);
  }
  return unknown_name("column", name, names);
}

const Row* likeliest_header(const Sheet& sheet, const std::set<std::string>& names) {
  constexpr std::size_t kRowsSearched = 100;
  const Row* best = nullptr;
  std::size_t most = 0;
  for (const Row& row : std::span{sheet.rows}.first(std::min(sheet.rows.size(), kRowsSearched))) {
    std::set<std::string> found;
    for (const Cell& cell : row.cells) {
      if (std::string name = folded(cell.text); names.contains(name)) found.insert(std::move(name));
    }
    if (found.size() > most) best = &row;
    most = std::max(most, found.size());
  }
  return best;
}

std::vector<std::uint32_t> levels_from(const Sheet& sheet, const Row& top) {
  std::uint32_t last = top.index;
  // The first column of each heading that is merged across, by its last.
  std::map<std::uint32_t, std::uint32_t> groups;
  for (const Merge& merge : sheet.merges) {
    if (merge.row != top.index || top.find(merge.column) == nullptr) continue;
    last = std::max(last, merge.last_row);
    if (merge.last_column > merge.column) groups[merge.last_column] = merge.column;
  }
  const auto is_under_group = [&](const Cell& cell) {
    const auto group = groups.lower_bound(cell.column);
    return group != groups.end() && group->second <= cell.column && !cell.starts_with("#");
  };
  const Row* next = sheet.find(top.index + 1);
  if (next != nullptr && std::ranges::all_of(next->cells, is_under_group) &&
      !std::ranges::all_of(top.cells, is_under_group)) {
    last = std::max(last, next->index);
  }
  std::vector<std::uint32_t> levels(groups.empty() ? 1
                                                   : std::min<std::size_t>(last - top.index + 1, kMostHeaderLevels));
  std::iota(levels.begin(), levels.end(), top.index);
  return levels;
}

char wildcard_of(std::string_view pattern) {
  if (pattern.find('*') != std::string_view::npos) return '*';
  return pattern.find('#') != std::string_view::npos ? '#' : '\0';
}

std::optional<std::string_view> match_heading(std::string_view pattern, std::string_view heading) {
  const char wildcard = wildcard_of(pattern);
  if (wildcard == '\0' || heading.size() < pattern.size()) return std::nullopt;
  const std::size_t at = pattern.find(wildcard);
  const std::string_view match = heading.substr(at, heading.size() - pattern.size() + 1);
  const bool fits = equal_ignoring_case(heading.substr(0, at), pattern.substr(0, at)) &&
                    equal_ignoring_case(heading.substr(at + match.size()), pattern.substr(at + 1)) &&
                    (wildcard == '*' || parse_integer(match) >= 0);
  return fits ? std::optional{match} : std::nullopt;
}

}  // namespace riposte::tables
