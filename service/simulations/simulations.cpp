#include "service/simulations/simulations.hpp"

#include <fmt/format.h>

#include "resolver/core/limits.hpp"
#include "service/base/entropy.hpp"
#include "service/base/pace.hpp"
#include "service/base/priority.hpp"
#include "service/base/problem.hpp"
#include "service/rulesets/rulesets.hpp"
#include "service/simulations/simulation_runner.hpp"

namespace riposte {
namespace {

using simulation::Plan;

constexpr std::int64_t kMostBattles = 1'000'000;

/// A place among the simulations that are running.
class Admission {
 public:
  explicit Admission(SimulationLimits& limits) : limits_(limits) {
    if (++limits_.running <= limits_.most_at_once) return;
    --limits_.running;
    throw Problem(Problem::kUnavailable,
                  fmt::format("too many simulations are running: the limit is {} at once", limits_.most_at_once));
  }
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;
  ~Admission() { --limits_.running; }

 private:
  SimulationLimits& limits_;
};

void set_runs(Plan& plan, std::optional<std::int64_t> runs) {
  plan.runs = 1;
  const std::int64_t per_run = plan.most_battles();
  plan.runs = runs.value_or(kMostBattles / per_run);
  if (plan.most_battles() <= kMostBattles) return;
  throw InvalidInput("/runs", fmt::format("too many: each run is {} battles here, and the limit is {} battles in all",
                                          per_run, kMostBattles));
}

Plan read_simulation(App& app, const Json& document) {
  Faults faults;
  InputObject fields{Input{document, faults}};
  const auto whole = [](const std::optional<Input>& given, std::int64_t least, std::int64_t most) {
    return given ? given->whole(least, most) : std::nullopt;
  };
  const auto battle = fields.required("battle");
  const auto precision = fields.optional("precision");
  const auto runs = whole(precision ? fields.optional("runs") : fields.required("runs"), 1, kMostBattles);
  const auto seed = whole(fields.optional("seed"), 0, limits::kSafeInteger);
  const auto compare = fields.optional("compare");
  const auto sweep = fields.optional("sweep");
  fields.finish();

  const auto reference = battle ? InputObject{*battle}.required("ruleset") : std::nullopt;
  const RulesetChoice rules = reference ? choose_ruleset(app, *reference) : RulesetChoice{};
  const RulesetChoice candidate = compare ? choose_ruleset(app, *compare) : RulesetChoice{};
  Plan plan = rules.compiled ? simulation::read_plan(*battle, rules, seed, random_seed()) : Plan{};
  if (rules.compiled && candidate.compiled) add_comparison(plan, *battle, candidate);
  if (rules.compiled && sweep) add_sweep(plan, *battle, *sweep);
  if (precision) plan.precision = simulation::read_precision(*precision);
  faults.throw_if_any();
  set_runs(plan, runs);
  return plan;
}

}  // namespace

std::string simulate(App& app, const Json& document) {
  const Admission admission{app.simulations};
  const SimulationOptions options{
      .threads = spare_cores(), .time_limit = app.simulations.time_limit, .is_wanted = TaskPace::wanted_check()};
  std::string report;
  at_low_priority([&] { report = run_simulation(read_simulation(app, document), options); });
  return report;
}

}  // namespace riposte
