// The skirmish in the library, on one core. Each battle has a new seed, and includes its log and digest.

#include <benchmark/benchmark.h>

#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "tests/support/files.hpp"

namespace riposte {
namespace {

/// Calls `play(prepared_request, read_request_anew, seed)`, which gives a result, as often as the benchmark asks.
void measure(benchmark::State& state, const auto& play) {
  const RulesetChoice rules{read_ruleset(Json::parse(test::project_file("tests/bench/skirmish-rules.json")))};
  const RulesetFinder find_rules = [&rules](const Input& /*name*/) -> const RulesetChoice& { return rules; };
  const std::string text = test::project_file("tests/bench/skirmish-battle.json");
  const auto read = [&] { return read_request(Json::parse(text), find_rules); };

  const Request prepared = read();
  std::uint64_t seed = 0;
  double events = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    events += static_cast<double>(play(prepared, read, ++seed).log.events.size());
  }
  state.counters["battles"] = {static_cast<double>(seed), benchmark::Counter::kIsRate};
  state.counters["events"] = {events, benchmark::Counter::kAvgIterations};
}

void skirmish(benchmark::State& state) {
  measure(state,
          [](const Request& prepared, const auto& /*read*/, std::uint64_t seed) { return resolve(prepared, seed); });
}

/// All that the library does for one POST: read the request, resolve it, and write the blob and the JSON.
void skirmish_json_to_json(benchmark::State& state) {
  measure(state, [](const Request& /*prepared*/, const auto& read, std::uint64_t seed) {
    Result result = resolve(read(), seed);
    JsonWriter out;
    write_summary(out.begin_object(), result);
    write_events(out.key("events"), result.log);
    benchmark::DoNotOptimize(out.end_object().take());
    benchmark::DoNotOptimize(encode_result(result));
    return result;
  });
}

BENCHMARK(skirmish)->Unit(benchmark::kMicrosecond)->MinTime(3);
BENCHMARK(skirmish_json_to_json)->Unit(benchmark::kMicrosecond)->MinTime(3);

}  // namespace
}  // namespace riposte
