// Two armies on a grid with walls, on one core. Each battle has a new seed, and includes its log and digest.

#include <benchmark/benchmark.h>

#include "resolver/api/resolve.hpp"
#include "tests/support/heavy_requests.hpp"

namespace riposte {
namespace {

void battlefield(benchmark::State& state) {
  const auto units = static_cast<int>(state.range(0));
  const auto side = static_cast<int>(state.range(1));
  const Request request = read_request(test::armies(units, side));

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
    ->Args({256, 114})
    ->Unit(benchmark::kMillisecond)
    ->MinTime(3);

}  // namespace
}  // namespace riposte
