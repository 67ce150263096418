// The CPU time of each heavy request: resolving it, with its score and rewards, and writing its JSON and stored log.

#include <benchmark/benchmark.h>

#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "tests/support/heavy_requests.hpp"

namespace riposte {
namespace {

void heavy(benchmark::State& state, const Json& document) {
  const Request request = read_request(document);
  for ([[maybe_unused]] const auto iteration : state) {
    const Result result = resolve(request, 1);
    JsonWriter out;
    write_summary(out.begin_object(), result);
    write_events(out.key("events"), result.log);
    benchmark::DoNotOptimize(encode_result(result));
    state.counters["events"] = static_cast<double>(result.log.events.size());
    state.SetLabel(result.reason);
  }
}

const bool kRegistered = [] {
  for (const auto& [name, request] : test::heavy_requests())
    benchmark::RegisterBenchmark(name.c_str(), heavy, request)->Iterations(1)->Unit(benchmark::kMillisecond);
  return true;
}();

}  // namespace
}  // namespace riposte
