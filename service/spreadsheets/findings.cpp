#include "service/spreadsheets/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"

namespace riposte::tables {

std::string Finding::place() const {
  if (sheet.empty()) return cell.empty() ? file : fmt::format("{}:{}", file, cell);
  return fmt::format("{}:{}{}{}", file, sheet, cell.empty() ? "" : "!", cell);
}

std::string name_from(const Sheet& here, const Place& other) {
  std::string cell = cell_name(other.row, other.column);
  if (other.sheet == &here) return cell;
  return printable(Finding{.file = other.sheet->file, .sheet = other.sheet->name, .cell = std::move(cell)}.place());
}

void Findings::add(Finding finding) {
  if (listed_.size() < limits::kListedFaults) {
    listed_.push_back(std::move(finding));
  } else {
    ++unlisted_;
  }
}

void Findings::add(const Sheet& sheet, std::string cell, std::string detail, std::string pointer) {
  add({{std::move(pointer), std::move(detail)}, sheet.file, sheet.name, std::move(cell)});
}

void Findings::add(const Place& place, std::string detail, std::string pointer) {
  add(*place.sheet, cell_name(place.row, place.column), std::move(detail), std::move(pointer));
}

void Findings::add_in_map(std::string pointer, std::string detail) {
  add({.fault = {std::move(pointer), std::move(detail)}, .in_map = true});
}

std::set<std::string> Findings::places() const {
  std::set<std::string> places;
  for (const Finding& finding : listed_) places.insert(finding.place());
  return places;
}

std::vector<Finding> Findings::list() const {
  std::vector<Finding> findings = listed_;
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    const std::string_view cell = finding.cell;
    const std::size_t letters = std::min(cell.find_first_of("0123456789"), cell.size());
    return std::tuple{finding.file.empty(),
                      std::string_view{finding.file},
                      std::string_view{finding.sheet},
                      cell.size() - letters,
                      cell.substr(letters),
                      letters,
                      cell};
  });
  if (unlisted_ > 0) findings.push_back({.fault = {"", fmt::format("and {} more", unlisted_)}});
  return findings;
}

}  // namespace riposte::tables
