#include <fmt/format.h>
#include <unistd.h>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/simulation_table.hpp"
#include "service/simulations/simulation_runner.hpp"

namespace riposte {
namespace {

using simulation::Plan;

constexpr std::int64_t kMostRuns = 1'000'000'000;
constexpr std::int64_t kUsualRuns = 1'000;
constexpr std::int64_t kMostThreads = 1'024;

struct SimulateArguments {
  std::string path;
  std::string ruleset_path;
  std::string candidate_path;
  /// The numbers that may be absent are text, and are read as JSON.
  std::string runs;
  std::string seed;
  std::string precision;
  std::string sweep;
  std::string values;
  std::int64_t threads = std::min(static_cast<std::int64_t>(core_count()), kMostThreads);
  bool as_json = false;
  bool as_text = false;
};

Json option_json(std::string_view name, const std::string& text, std::string_view expected) {
  try {
    return Json::parse(text);
  } catch (const MalformedJson&) {
    throw BadInput(fmt::format("riposte: {} must be {}, not {}", name, expected, quote(text)));
  }
}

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

RulesetChoice own_rules(const Input& battle) {
  const std::optional<Input> given = InputObject{battle}.required("ruleset");
  if (given && given->json().is_string()) {
    given->fail("only the service knows rulesets by name; give this one's file with --ruleset FILE");
    return {};
  }
  return {.compiled = given ? read_ruleset(*given) : nullptr};
}

void add_sweep(Plan& plan, const Json& battle, const SimulateArguments& arguments) {
  if (arguments.sweep.empty() || arguments.values.empty()) throw BadInput("riposte: --sweep and --values go together");
  if (!is_plain_text(arguments.sweep)) throw BadInput("riposte: --sweep is not UTF-8");
  const bool is_list = trimmed(arguments.values).starts_with('[');
  Json sweep = Json::object();
  sweep.set("pointer", Json::string(arguments.sweep));
  sweep.set("values", option_json("--values", is_list ? arguments.values : "[" + arguments.values + "]",
                                  "JSON values between commas, with a formula in double quotes"));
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
  const auto rules_at = [](const std::string& path) {
    return RulesetChoice{read_ruleset_file(JsonFile::ruleset(path))};
  };
  const RulesetChoice rules = arguments.ruleset_path.empty() ? file.read(own_rules) : rules_at(arguments.ruleset_path);
  Plan plan = file.read([&](const Input& battle) {
    Plan read = simulation::read_plan(battle, rules, seed, random_seed());
    if (!arguments.candidate_path.empty()) add_comparison(read, battle, rules_at(arguments.candidate_path));
    return read;
  });
  if (!arguments.sweep.empty() || !arguments.values.empty()) add_sweep(plan, file.json(), arguments);
  plan.runs = runs.value_or(precision ? kMostRuns : kUsualRuns);
  plan.precision = precision.value_or(0);
  return plan;
}

void draw_progress(int percent) {
  fmt::print(stderr, "\r[{:<50}] {}%", std::string(static_cast<std::size_t>(percent / 2), '#'), percent);
}

void simulate(const SimulateArguments& arguments) {
  if (arguments.as_json && arguments.as_text) throw BadInput("riposte: give --json or --text, not both");
  const Plan plan = read_plan(arguments);
  const bool on_terminal = isatty(STDOUT_FILENO) == 1;
  SimulationOptions options{.threads = static_cast<std::size_t>(arguments.threads)};
  if (on_terminal && isatty(STDERR_FILENO) == 1) {
    options.progress = [drawn = -1](double share) mutable {
      const auto percent = static_cast<int>(100 * share);
      if (std::exchange(drawn, percent) != percent) draw_progress(percent);
    };
  }
  const std::string report = run_simulation(plan, options);
  if (options.progress) fmt::print(stderr, "\r{:60}\r", "");
  const bool as_text = arguments.as_text || (on_terminal && !arguments.as_json);
  print(as_text ? simulation_table(Json::parse(report)) : report + '\n');
}

}  // namespace

Subcommand simulate_command() {
  const auto given = std::make_shared<SimulateArguments>();
  return {
      .name = "simulate",
      .summary = "Play one battle on many seeds, with no database",
      .options = {{"FILE", &given->path,
                   "The battle request, or one with `teams` for a round robin; - is standard input"},
                  {"--ruleset", &given->ruleset_path, "Rules to use in place of the request's own", "FILE"},
                  {"--runs", &given->runs, "How many runs (1000); with --precision, the most", "N"},
                  {"--threads", &given->threads, "The result is the same on any number", "N", "", 1, kMostThreads},
                  {"--seed", &given->seed, "The seed to use in place of the request's own", "N"},
                  {"--precision", &given->precision, "Stop when the interval is this narrow either way, such as 0.01",
                   "P"},
                  {"--compare", &given->candidate_path, "Play the same seeds under these rules too", "FILE"},
                  {"--sweep", &given->sweep, "What to vary, such as /party/units/0/level or /ruleset/...", "POINTER"},
                  {"--values", &given->values, "The values to sweep, as JSON between commas", "A,B,..."},
                  {"--json", &given->as_json, "Print JSON, even on a terminal"},
                  {"--text", &given->as_text, "Print tables, even when piped"}},
      .run = [given] { simulate(*given); }};
}

}  // namespace riposte
