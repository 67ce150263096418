#include "service/cli/report_cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/text.hpp"

namespace riposte::cells {

std::string table(const std::vector<Cells>& rows, std::size_t names) {
  if (rows.size() < 2) return "";
  std::vector<std::size_t> widths(rows.front().size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], character_count(row[i]));
  }
  std::string out = "\n";
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string gap(widths[i] - character_count(row[i]), ' ');
      out.append(i < names ? row[i] : gap).append(i < names ? gap : row[i]).append(i + 1 < row.size() ? "  " : "\n");
    }
  }
  return out;
}

double number(const Json& object, std::string_view key) { return std::stod(object.at(key).text()); }

std::string text(const Json& object, std::string_view key) { return printable(object.at(key).text()); }

std::string percent(const Json& object, std::string_view key) {
  return fmt::format("{:.1f}%", 100 * number(object, key));
}

std::string range(const Json& interval) { return percent(interval, "low") + " to " + percent(interval, "high"); }

}  // namespace riposte::cells
