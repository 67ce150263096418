#include "service/cli/simulating.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "resolver/core/text.hpp"
#include "service/base/priority.hpp"
#include "service/simulations/simulation_runner.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostThreads = 1'024;

RulesetChoice own_rules(const Input& battle) {
  const std::optional<Input> given = InputObject{battle}.required("ruleset");
  if (given && given->json().is_string()) {
    given->fail("only the service knows rulesets by name; give this one's file with --ruleset FILE");
    return {};
  }
  return {.compiled = given ? read_ruleset(*given) : nullptr};
}

/// It never goes back, though a study's guess at its length may grow. It is wiped when it goes.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (drawn_ >= 0) std::fprintf(stderr, "\r%60s\r", "");
  }

  void operator()(double share) {
    const auto percent = static_cast<int>(100 * share);
    if (percent <= drawn_) return;
    drawn_ = percent;
    fmt::print(stderr, "\r[{:<50}] {}%", std::string(static_cast<std::size_t>(percent / 2), '#'), percent);
  }

 private:
  int drawn_ = -1;
};

}  // namespace

SimulatingArguments::SimulatingArguments() : threads(std::min(static_cast<std::int64_t>(core_count()), kMostThreads)) {}

std::vector<CommandOption> SimulatingArguments::options(std::string file_help, std::string runs_help,
                                                        std::vector<CommandOption> own) {
  own.insert(own.begin(), {{"FILE", &path, std::move(file_help) + "; - is standard input"},
                           {"--ruleset", &ruleset_path, "Rules to use in place of the request's own", "FILE"},
                           {"--runs", &runs, std::move(runs_help), "N"},
                           {"--threads", &threads, "The result is the same on any number", "N", "", 1, kMostThreads},
                           {"--seed", &seed, "The seed to use in place of the request's own", "N"}});
  own.push_back({"--json", &as_json, "Print JSON, even on a terminal"});
  own.push_back({"--text", &as_text, "Print tables, even when piped"});
  return own;
}

RulesetChoice SimulatingArguments::rules_for(const JsonFile& request) const {
  if (ruleset_path.empty()) return request.read(own_rules);
  if (path == "-" && ruleset_path == "-") throw BadInput("riposte: only one of the files can be standard input");
  return {read_ruleset_file(JsonFile::ruleset(ruleset_path))};
}

void SimulatingArguments::report(const std::function<std::string(const Progress&)>& play,
                                 std::string (*tables)(const Json&)) const {
  if (as_json && as_text) throw BadInput("riposte: give --json or --text, not both");
  const bool on_terminal = isatty(STDOUT_FILENO) == 1;
  const std::string json = [&] {
    ProgressBar bar;
    return play(on_terminal && isatty(STDERR_FILENO) == 1 ? Progress{std::ref(bar)} : Progress{});
  }();
  print(as_text || (on_terminal && !as_json) ? tables(Json::parse(json)) : json + '\n');
}

Json option_json(std::string_view name, const std::string& text, std::string_view expected) {
  try {
    return Json::parse(text);
  } catch (const MalformedJson&) {
    throw BadInput(fmt::format("riposte: {} must be {}, not {}", name, expected, quote(text)));
  }
}

}  // namespace riposte
