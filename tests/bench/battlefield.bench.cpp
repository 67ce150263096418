// Two armies on a grid with walls, on one core. Each battle has a new seed, and includes its log and digest.

#include <benchmark/benchmark.h>

#include <array>

#include "resolver/api/resolve.hpp"
#include "tests/support/files.hpp"

namespace riposte {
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

void battlefield(benchmark::State& state) {
  const auto units = static_cast<int>(state.range(0));
  const auto side = static_cast<int>(state.range(1));
  Json document = Json::object();
  document.set("ruleset", Json::parse(test::project_file("tests/bench/battlefield-rules.json")));
  document.set("encounter", Json::object()).set("grid", walled_grid(side));
  document.set("party", army("p", units, side, true));
  document.set("enemy", army("e", units, side, false));
  const Request request = read_request(document);

  std::uint64_t seed = 0;
  double events = 0;
  double rounds = 0;
  double cut_short = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    const Result result = resolve(request, ++seed);
    if (result.reason != "defeat") ++cut_short;
    events += static_cast<double>(result.log.events.size());
    rounds += result.rounds;
  }
  state.counters["events"] = {events, benchmark::Counter::kAvgIterations};
  state.counters["rounds"] = {rounds, benchmark::Counter::kAvgIterations};
  state.counters["cut_short"] = {cut_short, benchmark::Counter::kAvgIterations};
  state.counters["per_event"] = {events, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

// The cells grow in step with the units.
BENCHMARK(battlefield)
    ->ArgNames({"a_side", "grid"})
    ->Args({20, 32})
    ->Args({100, 72})
    ->Args({200, 100})
    ->Unit(benchmark::kMillisecond)
    ->MinTime(3);

}  // namespace
}  // namespace riposte
