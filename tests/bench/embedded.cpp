// Usage: embedded RULES BATTLE COUNT
// Resolves a battle through libriposte as a game would, and prints the processor's microseconds for each.

#include <ctime>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "riposte.h"

namespace {

std::string text_of(const char* path) {
  std::ostringstream text;
  text << std::ifstream{path}.rdbuf();
  return text.str();
}

void require(riposte_status status) {
  if (status != RIPOSTE_OK) throw std::runtime_error("the library gave the status " + std::to_string(status));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  if (arguments.size() != 4) throw std::invalid_argument("usage: embedded RULES BATTLE COUNT");
  riposte_rules* rules = nullptr;
  require(riposte_load_rules(text_of(arguments[1]).c_str(), &rules, nullptr));
  const std::string request = text_of(arguments[2]);
  const int count = std::stoi(arguments[3]);

  const std::clock_t started = std::clock();
  for (int i = 0; i < count; ++i) {
    riposte_battle* battle = nullptr;
    require(riposte_start(rules, request.c_str(), &battle, nullptr));
    require(riposte_result(battle, nullptr));
    riposte_free_battle(battle);
  }
  std::cout << 1e6 * static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC / count << '\n';
  riposte_free_rules(rules);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
