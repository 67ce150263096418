#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "resolver/json/json.hpp"

// The parts of a JSON report as cells, and cells as tables for people.
namespace riposte::cells {

using Cells = std::vector<std::string>;

/// The first row is the heading. The first `names` columns are flush left, and the figures after them flush right.
std::string table(const std::vector<Cells>& rows, std::size_t names);

double number(const Json& object, std::string_view key);
std::string text(const Json& object, std::string_view key);
std::string percent(const Json& object, std::string_view key);
/// From its `low` to its `high`, in percent.
std::string range(const Json& interval);

}  // namespace riposte::cells
