#include "tests/support/heavy_requests.hpp"

#include <array>

#include "tests/support/files.hpp"

namespace riposte::test {
namespace {

/// Walls four cells long, in staggered columns, with the ends left open for the armies.
Json walled_grid(int side) {
  Json rows = Json::array();
  for (int y = 0; y < side; ++y) {
    std::string row(side, '.');
    for (int x = 7; x < side - 6; x += 6) {
      if ((y + x / 6 * 4) % 8 < 4) row[x] = '#';
    }
    rows.push_back(Json::string(row));
  }
  return rows;
}

/// In columns from one edge, on every other row.
Json army(const std::string& name, int units, int side, bool on_the_left) {
  constexpr std::array kTemplates{"soldier", "archer", "soldier", "mage"};
  Json army = Json::object();
  Json& list = army.set("units", Json::array());
  for (int i = 0; i < units; ++i) {
    const int column = i / (side / 2);
    Json unit = Json::object();
    unit.set("id", Json::string(name + std::to_string(i)));
    unit.set("template", Json::string(kTemplates.at(i % kTemplates.size())));
    Json& at = unit.set("at", Json::array());
    at.push_back(Json::number(on_the_left ? column : side - 1 - column));
    at.push_back(Json::number(std::int64_t{i % (side / 2)} * 2));
    list.push_back(std::move(unit));
  }
  return army;
}

/// Writes out each `<<COUNT GLUE TEXT>>` as that many copies of TEXT, with `@` for a copy's number.
std::string with_copies(std::string text) {
  for (std::size_t end = 0; (end = text.find(">>")) != std::string::npos;) {
    const std::size_t begin = text.rfind("<<", end);
    const std::size_t glue = text.find(' ', begin) + 1;
    const std::size_t item = text.find(' ', glue) + 1;
    std::string copies;
    for (int i = 0, count = std::stoi(text.substr(begin + 2, glue - begin)); i < count; ++i) {
      if (i > 0) copies += text.substr(glue, item - 1 - glue);
      for (const char c : text.substr(item, end - item)) copies += c == '@' ? std::to_string(i) : std::string(1, c);
    }
    text.replace(begin, end + 2 - begin, copies);
  }
  return text;
}

/// Objects are merged, and anything else is replaced.
void lay_over(Json& base, const Json& changes) {
  for (const Json& member : changes.children()) {
    Json* const old = base.find_pointer("/" + member.key());
    if (old != nullptr && old->is_object() && member.is_object()) {
      lay_over(*old, member);
    } else {
      base.set(member.key(), member);
    }
  }
}

}  // namespace

Json armies(int units, int side) {
  Json document = Json::object();
  document.set("ruleset", Json::parse(project_file("tests/bench/battlefield-rules.json")));
  document.set("encounter", Json::object()).set("grid", walled_grid(side));
  document.set("party", army("p", units, side, true));
  document.set("enemy", army("e", units, side, false));
  return document;
}

std::vector<HeavyRequest> heavy_requests() {
  const Json file = Json::parse(with_copies(project_file("tests/support/heavy_requests.txt")));
  std::vector<HeavyRequest> all;
  for (const Json& changes : file.at("cases").children()) {
    Json request = file.at("base");
    lay_over(request, changes);
    all.push_back({changes.key(), std::move(request)});
  }
  return all;
}

}  // namespace riposte::test
