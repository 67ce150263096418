// The search against auto-play, on one core. Its wins are the same on any machine, and only its times are not.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "resolver/analysis/estimate.hpp"
#include "resolver/api/resolve.hpp"
#include "resolver/api/searching.hpp"
#include "tests/support/files.hpp"

namespace riposte {
namespace {

Json battle_of(const std::string& stem) {
  Json document = Json::parse(test::project_file(stem + "battle.json"));
  document.set("ruleset", Json::parse(test::project_file(stem + "rules.json")));
  return document;
}

/// It takes the two sides in turn, and auto-play has the same side and seed in a battle of its own.
void against_auto_play(benchmark::State& state, const std::string& stem, int playouts) {
  const Json document = battle_of(stem);
  const Request plain = read_request(document);
  std::vector<Request> searching;
  for (const std::string_view side : kSideNames) {
    Json changed = document;
    Json& own = *changed.find_pointer("/" + std::string(side));
    own.set("control", Json::string("search"));
    own.set("playouts", Json::number(playouts));
    searching.push_back(read_request(changed));
  }
  std::int64_t battles = 0;
  std::int64_t wins = 0;
  std::int64_t gained = 0;
  std::int64_t lost = 0;
  double choices = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    const std::size_t side = battles % 2;
    const std::uint64_t seed = battles++ / 2;
    Game game = searched_out(searching[side], seed);
    const bool has_won = game.result().outcome == kSideNames[side];
    wins += int{has_won};
    if (has_won != (resolve(plain, seed).outcome == kSideNames[side])) ++(has_won ? gained : lost);
    choices += static_cast<double>(game.commands().size());
  }
  const Estimate rate = wilson(wins, battles);
  const Estimate gain = paired_difference(gained, lost, battles);
  state.counters = {{"wins", rate.value},
                    {"wins_margin", rate.half_width()},
                    {"gain", gain.value},
                    {"gain_margin", gain.half_width()},
                    {"choice", {choices, benchmark::Counter::kIsRate | benchmark::Counter::kInvert}}};
}

[[maybe_unused]] const bool kIsRegistered = [] {
  const auto add = [](const std::string& name, const std::string& stem, int playouts, int battles) {
    const char* scale = std::getenv("BENCH_SCALE");  // NOLINT(concurrency-mt-unsafe): before any thread
    benchmark::RegisterBenchmark((name + "/" + std::to_string(playouts)).c_str(), against_auto_play, stem, playouts)
        ->Iterations(battles * (scale != nullptr ? std::stoll(scale) : 1))
        ->Unit(benchmark::kMillisecond);
  };
  for (const auto& [playouts, battles] : {std::pair{12, 400}, {50, 400}, {200, 200}, {800, 40}})
    add("skirmish", "tests/bench/skirmish-", playouts, battles);
  std::vector<std::string> examples;
  for (const auto& entry : std::filesystem::directory_iterator{test::project_path("examples")}) {
    if (exists(entry.path() / "rules.json") && exists(entry.path() / "battle.json"))
      examples.push_back(entry.path().filename());
  }
  std::ranges::sort(examples);
  for (const std::string& name : examples) add(name, "examples/" + name + "/", 200, 40);
  return true;
}();

}  // namespace
}  // namespace riposte
