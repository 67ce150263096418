#include "resolver/core/limits.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/simulating.hpp"
#include "service/cli/simulation_table.hpp"
#include "service/simulations/simulation_runner.hpp"

namespace riposte {
namespace {

using simulation::Plan;

constexpr std::int64_t kMostRuns = 1'000'000'000;
constexpr std::int64_t kUsualRuns = 1'000;

struct SimulateArguments : SimulatingArguments {
  std::string candidate_path;
  std::string precision;
  std::string sweep;
  std::string values;
};

/// Gives `reader(input)` of a number on the command line, or nothing if it was left out.
auto read_option(const std::string& name, const std::string& text, const auto& reader) {
  std::optional<std::invoke_result_t<decltype(reader), Input>> value;
  if (text.empty()) return value;
  Faults faults;
  const Json json = option_json(name, text, "a number");
  value = reader(Input{json, faults, name});
  faults.throw_if_any();
  return value;
}

void add_sweep(Plan& plan, const Json& battle, const SimulateArguments& arguments) {
  if (arguments.sweep.empty() || arguments.values.empty()) throw BadInput("riposte: --sweep and --values go together");
  if (!is_plain_text(arguments.sweep)) throw BadInput("riposte: --sweep is not UTF-8");
  const Json values = option_json("--values", "[" + arguments.values + "]",
                                  "JSON values between commas, with a formula in double quotes");
  const bool is_one_list = values.children().size() == 1 && values.children().front().is_array();
  Json sweep = Json::object();
  sweep.set("pointer", Json::string(arguments.sweep));
  sweep.set("values", is_one_list ? values.children().front() : values);
  Faults faults;
  simulation::add_sweep(plan, Input{battle, faults}, Input{sweep, faults, "--sweep"});
  faults.throw_if_any();
}

Plan read_plan(const SimulateArguments& arguments) {
  const std::array paths{arguments.path, arguments.ruleset_path, arguments.candidate_path};
  if (std::ranges::count(paths, "-") > 1) throw BadInput("riposte: only one of the files can be standard input");
  const auto whole = [](std::int64_t least, std::int64_t most) {
    return [=](const Input& input) { return input.whole(least, most).value_or(0); };
  };
  const auto seed = read_option("--seed", arguments.seed, whole(0, limits::kSafeInteger));
  const auto runs = read_option("--runs", arguments.runs, whole(1, kMostRuns));
  const auto precision = read_option("--precision", arguments.precision, simulation::read_precision);

  const JsonFile file = JsonFile::request(arguments.path);
  const RulesetChoice rules = arguments.rules_for(file);
  Plan plan = file.read([&](const Input& battle) {
    Plan read = simulation::read_plan(battle, rules, seed, random_seed());
    if (!arguments.candidate_path.empty()) {
      add_comparison(read, battle, {read_ruleset_file(JsonFile::ruleset(arguments.candidate_path))});
    }
    return read;
  });
  if (!arguments.sweep.empty() || !arguments.values.empty()) add_sweep(plan, file.json(), arguments);
  plan.runs = runs.value_or(precision ? kMostRuns : kUsualRuns);
  plan.precision = precision.value_or(0);
  return plan;
}

void simulate(const SimulateArguments& arguments) {
  const auto play = [&](const SimulatingArguments::Progress& progress) {
    return run_simulation(read_plan(arguments),
                          {.threads = static_cast<std::size_t>(arguments.threads), .progress = progress});
  };
  arguments.report(play, simulation_table);
}

}  // namespace

Subcommand simulate_command() {
  const auto given = std::make_shared<SimulateArguments>();
  return {
      .name = "simulate",
      .summary = "Play one battle on many seeds, with no database",
      .options = given->options(
          "The battle request, or one with `teams` for a round robin",
          "How many runs (1000); with --precision, the most",
          {{"--precision", &given->precision, "Stop when the interval is this narrow either way, such as 0.01", "P"},
           {"--compare", &given->candidate_path, "Play the same seeds under these rules too", "FILE"},
           {"--sweep", &given->sweep, "What to vary, such as /party/units/0/level or /ruleset/...", "POINTER"},
           {"--values", &given->values, "The values to sweep, as JSON between commas", "A,B,..."}}),
      .run = [given] { simulate(*given); }};
}

}  // namespace riposte
