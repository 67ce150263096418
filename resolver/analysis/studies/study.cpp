#include "resolver/analysis/studies/study.hpp"

#include <fmt/format.h>

#include <utility>

#include "resolver/api/ruleset_reference.hpp"
#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"

namespace riposte::study {

Study read_study(const Tool& tool, const Input& battle, const RulesetChoice& rules, InputObject& options,
                 std::uint64_t spare_seed) {
  Study study{.ruleset = rules, .seed = spare_seed, .runs = tool.usual_runs};
  for (const std::optional<Input>& seed : {battle.find("seed"), options.optional("seed")}) {
    if (seed) study.seed = seed->whole(0, limits::kSafeInteger).value_or(0);
  }
  if (const auto runs = options.optional("runs"))
    study.runs = runs->whole(kFewestRuns, kMostRuns).value_or(kFewestRuns);
  study.inquiry = tool.read({battle, rules, study.runs}, options);
  return study;
}

std::string run_study(const Study& study, Journal& journal, HeatPlayer player) {
  JsonWriter out;
  const RulesetChoice& rules = study.ruleset;
  write_ruleset_reference(out.begin_object().key("ruleset"), rules.name, rules.version, rules.compiled->hash);
  out.member("seed", study.seed).member("runs", study.runs);
  Racer racer{study.seed, journal, std::move(player)};
  study.inquiry.answer(racer, out);
  racer.expect(0);
  return out.member("battles", journal.wins.size()).end_object().take();
}

Request require_battle(std::optional<Request> request, const Faults& faults, const std::function<std::string()>& what) {
  if (request) return std::move(*request);
  std::vector<Fault> worded;
  for (const Fault& fault : faults.list()) {
    worded.push_back({"", fmt::format("with {}, {}: {}", what(), printable(fault.pointer), fault.detail)});
  }
  throw InvalidInput(std::move(worded));
}

}  // namespace riposte::study
