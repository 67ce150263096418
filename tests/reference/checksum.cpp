// Plays a request many times on the dice that the Showdown driver uses, and prints the same checksum of the results.

#include <array>
#include <bit>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "resolver/read/request_reader.hpp"
#include "resolver/scheduler/rerun.hpp"

namespace {

using namespace riposte;

/// xoshiro128**. Its word is the high half of the engine's, so both map it to a range alike.
class SharedDice final : public DiceSource {
 public:
  explicit SharedDice(std::uint32_t seed) {
    for (std::uint32_t& word : state_) {
      std::uint32_t z = seed += 0x9e3779b9U;
      z = (z ^ (z >> 16U)) * 0x85ebca6bU;
      z = (z ^ (z >> 13U)) * 0xc2b2ae35U;
      word = z ^ (z >> 16U);
    }
  }

  std::uint64_t next() override {
    auto& [a, b, c, d] = state_;
    const std::uint32_t result = std::rotl(b * 5, 7) * 9;
    state_ = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 9U), std::rotl(b ^ d, 11)};
    return std::uint64_t{result} << 32U;
  }

 private:
  std::array<std::uint32_t, 4> state_{};
};

/// The winner, the rounds, and for each side its dead and the HP of its unit on the field.
std::vector<std::int64_t> figures_of(const Battle& battle) {
  std::vector<std::int64_t> figures{battle.outcome == word("party") ? 0 : (battle.outcome == word("enemy") ? 1 : 2),
                                    battle.round};
  for (const SideState& side : battle.sides) {
    std::int64_t dead = 0;
    std::int64_t hp = 0;
    for (const UnitId id : side.members) {
      dead += battle.units[id].alive() ? 0 : 1;
      if (battle.units[id].place == Place::kField) hp = battle.units[id].hp.value.whole();
    }
    figures.insert(figures.end(), {dead, hp});
  }
  return figures;
}

std::uint32_t checksum_of(std::istream& file, int battles) {
  std::ostringstream text;
  text << file.rdbuf();
  const Request request = read_request(Json::parse(text.str()));
  Rerunner rerunner{*request.setup};
  SharedDice dice{1};
  std::uint32_t checksum = 0;
  for (int i = 0; i < battles; ++i) {
    for (const std::int64_t figure : figures_of(rerunner.run(Dice{dice})))
      checksum = checksum * 1000003U + static_cast<std::uint32_t>(figure);
  }
  return checksum;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  if (arguments.size() != 3) throw std::invalid_argument("usage: riposte_checksum REQUEST BATTLES");
  std::ifstream file{arguments[1]};
  std::cout << checksum_of(file, std::stoi(arguments[2])) << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
