#pragma once

#include <map>
#include <set>

#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {

struct Heading {
  /// Its levels, joined by dots.
  std::string name;
  /// The row of its lowest level.
  std::uint32_t row = 0;
  /// It is part of a merged cell that starts in a column before it.
  bool continues = false;
  /// Its cell holds an error, and `name` tells which.
  bool broken = false;
};

/// The names of a sheet's columns.
class Header {
 public:
  /// `levels` are the indexes of its rows, in order. Throws TooLarge.
  Header(const Sheet& sheet, std::vector<std::uint32_t> levels, Allowance& work);

  const std::vector<std::uint32_t>& levels() const { return levels_; }
  /// The index of the first row under it.
  std::uint32_t end() const { return levels_.empty() ? 0 : levels_.back() + 1; }
  /// By column.
  const std::map<std::uint32_t, Heading>& headings() const { return headings_; }

  /// The columns with this heading; failing that, those that differ from it in case, or those at `$C` or `$C:$E`.
  std::vector<std::uint32_t> find(std::string_view name) const;
  /// Why `find` gave nothing.
  std::string why_missing(std::string_view name) const;

 private:
  void add_level(const Sheet& sheet, const Row& row, Allowance& work);

  std::vector<std::uint32_t> levels_;
  std::map<std::uint32_t, Heading> headings_;
  std::multimap<std::string, std::uint32_t> by_folded_name_;
};

/// The first of the top rows that holds the most of these folded names, if any holds one.
const Row* likeliest_header(const Sheet& sheet, const std::set<std::string>& names);

/// This row and the levels under its headings that are merged across: as far as another heading is merged downward, or
/// a row that has cells only under them.
std::vector<std::uint32_t> levels_from(const Sheet& sheet, const Row& top);

/// The character that makes a heading a pattern: `*` stands for any text, and `#` for a number. Otherwise none.
char wildcard_of(std::string_view pattern);
/// What the pattern's wildcard stands for in this heading.
std::optional<std::string_view> match_heading(std::string_view pattern, std::string_view heading);

}  // namespace riposte::tables
