// The skirmish in the library, on one core. Each battle has a new seed, and includes its log and digest.

#include <benchmark/benchmark.h>

#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/scheduler/queue.hpp"
#include "resolver/scheduler/rerun.hpp"
#include "tests/support/files.hpp"

namespace riposte {
namespace {

Request read_skirmish() {
  Json document = Json::parse(test::project_file("tests/bench/skirmish-battle.json"));
  document.set("ruleset", Json::parse(test::project_file("tests/bench/skirmish-rules.json")));
  return read_request(document);
}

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

/// With no digest, and in warm memory: what a fork is to be compared with.
void skirmish_rerun(benchmark::State& state) {
  const Request request = read_skirmish();
  Rerunner rerunner{*request.setup};
  std::uint64_t seed = 0;
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(rerunner.run(++seed).round);
}

void skirmish_fork_in_round_3(benchmark::State& state) {
  const Request request = read_skirmish();
  Battle battle = new_battle(*request.setup, Dice{1});
  battle.questions.commanded = {true, true};
  for (run(battle); battle.round < 3; run(battle)) {
    for (Question& question : battle.questions.open) question.answered = true;
  }
  Battle fork;
  for ([[maybe_unused]] const auto iteration : state) {
    fork.fork_from(battle);
    benchmark::DoNotOptimize(fork);
  }
}

BENCHMARK(skirmish_rerun)->Unit(benchmark::kMicrosecond)->MinTime(3);
BENCHMARK(skirmish_fork_in_round_3)->Unit(benchmark::kMicrosecond)->MinTime(3);
BENCHMARK(skirmish)->Unit(benchmark::kMicrosecond)->MinTime(3);
BENCHMARK(skirmish_json_to_json)->Unit(benchmark::kMicrosecond)->MinTime(3);

}  // namespace
}  // namespace riposte
