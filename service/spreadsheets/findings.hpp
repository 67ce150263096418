#pragma once

#include <set>

#include "resolver/json/faults.hpp"
#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {

/// An error or a warning, and as much of its place as it has.
struct Finding {
  /// Its pointer is into the merged ruleset.
  Fault fault;
  /// Empty when it lies in what the ruleset had before.
  std::string file;
  std::string sheet;
  std::string cell;
  /// It has no file, and its pointer is that of a part of the map.
  bool in_map = false;

  /// Such as `game.xlsx:skills!B7`.
  std::string place() const;
};

/// How a message about a cell of `here` names another cell.
std::string name_from(const Sheet& here, const Place& other);

/// Gathers findings up to the listing limit, and counts the rest.
class Findings {
 public:
  void add(Finding finding);
  void add(const Sheet& sheet, std::string cell, std::string detail, std::string pointer = "");
  void add(const Place& place, std::string detail, std::string pointer = "");
  void add_in_map(std::string pointer, std::string detail);

  /// The places that it lists.
  std::set<std::string> places() const;
  bool empty() const { return listed_.empty(); }
  std::size_t count() const { return listed_.size() + unlisted_; }
  bool is_full() const { return unlisted_ > 0; }
  /// By sheet, row and column.
  std::vector<Finding> list() const;

 private:
  std::vector<Finding> listed_;
  std::size_t unlisted_ = 0;
};

struct Report {
  Findings errors;
  Findings warnings;
};

}  // namespace riposte::tables
