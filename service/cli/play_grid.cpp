#include "service/cli/play_grid.hpp"

#include <fmt/format.h>

#include <vector>

#include "resolver/core/text.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/state/battle.hpp"
#include "service/cli/play_table.hpp"

namespace riposte::play {
namespace {

/// Three characters for each cell, and what they mean.
class Drawing {
 public:
  explicit Drawing(const Battle& battle) : battle_(battle), grid_(*battle.field.grid) {
    for (std::size_t place = 0; place < grid_.walls.size(); ++place) {
      const Terrain* terrain = grid_.terrain_at(grid_.cell_at(place));
      cells_.push_back(
          {' ', grid_.walls[place] != 0 ? '#' : (terrain != nullptr ? terrain->symbol.character : '.'), ' '});
    }
    std::vector<std::string> kinds;
    for (const Terrain* terrain : grid_.terrains) {
      if (terrain != nullptr) kinds.push_back(fmt::format("{} {}", terrain->symbol.character, name_of(*terrain)));
    }
    explain(kinds);
  }

  void add_units(Side side, const IdVector<UnitId, std::string>& names) {
    constexpr std::size_t kLetters = 26;
    std::vector<std::string> entries;
    const auto& members = battle_.side(side).members;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Unit& unit = battle_.units[members[i]];
      if (!unit.active()) continue;
      const auto letter = static_cast<char>((side == Side::kParty ? 'A' : 'a') + i % kLetters);
      const std::string& mark = cells_[grid_.place_of(unit.at)] =
          side == Side::kParty ? std::string{'(', letter, ')'} : std::string{'<', letter, '>'};
      const Terrain* terrain = grid_.terrain_at(unit.at);
      const bool is_notable = terrain != nullptr && terrain->symbol.character != '.';
      entries.push_back(fmt::format("{} {} {},{}{}", mark, printable(names[members[i]]), unit.at.x, unit.at.y,
                                    is_notable ? " on " + name_of(*terrain) : ""));
    }
    explain(entries);
  }

  void add_reach(std::string_view walker, const Json& cells) {
    for (const Json& cell : cells.children()) {
      const auto part = [&](std::size_t place) { return std::stoi(cell.children()[place].text()); };
      cells_[grid_.place_of(GridCell::at(part(0), part(1)))].back() = '*';
    }
    explain({fmt::format("* {} can walk there", printable(walker))});
  }

  std::string text() const {
    std::string text;
    for (int y = -1; y < grid_.height; ++y) {
      text += y < 0 ? "    " : fmt::format("{:>3} ", y);
      for (int x = 0; x < grid_.width; ++x)
        text += y < 0 ? fmt::format("{:^3}", x) : cells_[grid_.place_of(GridCell::at(x, y))];
      text.resize(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
    return text + legend_;
  }

 private:
  std::string name_of(const Terrain& terrain) const { return printable(battle_.rules->symbols.text(terrain.id)); }

  void explain(const std::vector<std::string>& entries) {
    for (const std::string& entry : entries) legend_ += "   " + entry;
    if (!entries.empty()) legend_ += '\n';
  }

  const Battle& battle_;
  const Grid& grid_;
  std::vector<std::string> cells_;
  std::string legend_;
};

}  // namespace

std::string grid_text(Game& game, const Json& question, std::string_view walker) {
  const Battle& battle = game.battle();
  if (battle.field.grid == nullptr) return "";
  Drawing drawing{battle};
  const auto names = unit_names(battle);
  for (const Side side : {Side::kParty, Side::kEnemy}) drawing.add_units(side, names);
  if (question.is_null()) return drawing.text();
  for (const Json& option : question.at("options").children()) {
    const Json* cells = option.find("cells");
    if (cells == nullptr || !option.at("skill").is_null()) continue;
    const std::string& unit = unit_of(question, option).text();
    if (!walker.empty() && unit != walker) continue;
    drawing.add_reach(unit, *cells);
    break;
  }
  return drawing.text();
}

}  // namespace riposte::play
