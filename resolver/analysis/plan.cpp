#include "resolver/analysis/plan.hpp"

#include <fmt/format.h>

#include "resolver/analysis/variation.hpp"
#include "resolver/core/limits.hpp"
#include "resolver/core/revision.hpp"
#include "resolver/core/text.hpp"

namespace riposte::simulation {
namespace {

void read_team_ids(Plan& plan, const Input& teams, const Revision& revision) {
  const std::vector<Input> items = teams.items();
  if (teams.json().is_array() && (items.size() < 2 || items.size() > kMostTeams)) {
    return teams.fail(fmt::format("a round robin has 2 to {} teams, not {}", kMostTeams, items.size()));
  }
  for (const Input& team : items) {
    check_side(team, *plan.ruleset.compiled, revision);
    if (!team.json().is_object()) continue;
    const std::optional<Input> id = InputObject{team}.required("id");
    if (!id) continue;
    if (std::ranges::count(plan.teams, id->json().text()) > 0) {
      id->fail("another team has the id " + quote(id->json().text()));
    }
    plan.teams.push_back(id->json().text());
  }
}

void add_matches(Plan& plan, const Input& teams, const Revision& revision) {
  for (const Json& party : teams.json().children()) {
    for (const Json& enemy : teams.json().children()) {
      if (&party == &enemy) continue;
      Json battle = Json::object();
      battle.set("engine", Json::number(revision.number));
      battle.set("party", with_prefixed_ids(party, "attacker."));
      battle.set("enemy", with_prefixed_ids(enemy, "defender."));
      const auto request = read_request(Input{battle, teams.faults(), teams.pointer()}, plan.ruleset);
      if (!request) return;
      // Seeds of its own, so that a team's matches are independent and its interval holds.
      plan.trials.push_back(trial_of(*request, run_seed(plan.seed, std::ssize(plan.trials))));
    }
  }
}

/// Whether the plan is of one plain battle. Reports it if not.
bool is_plain(const Plan& plan, const Input& where) {
  if (plan.teams.empty() && !plan.candidate && !plan.sweep) return !plan.trials.empty();
  where.fail("a simulation can compare, sweep or play a round robin, but only one of them");
  return false;
}

}  // namespace

std::optional<Request> read_simulated(const Input& battle, const RulesetChoice& rules) {
  if (const auto commands = battle.find("commands")) commands->fail("a simulation plays on auto; leave them out");
  return read_request(battle, rules);
}

Plan read_plan(const Input& battle, const RulesetChoice& rules, std::optional<std::uint64_t> seed,
               std::uint64_t spare_seed) {
  Plan plan{.ruleset = rules};
  if (!battle.find("teams")) {
    if (const std::optional<Request> request = read_simulated(battle, rules)) {
      plan.seed = seed.value_or(request->seed.value_or(spare_seed));
      plan.trials.push_back(trial_of(*request, plan.seed));
    }
    return plan;
  }
  const std::size_t earlier_faults = battle.faults().count();
  InputObject fields{battle};
  fields.optional("ruleset");
  const std::optional<Input> own_seed = fields.optional("seed");
  plan.seed = seed.value_or(own_seed ? own_seed->whole(0, limits::kSafeInteger).value_or(0) : spare_seed);
  const std::optional<Input> named = fields.optional("engine");
  const std::optional<std::int64_t> engine = named ? named->whole(kFirstRevision, kEngineRevision) : std::nullopt;
  const Revision revision{static_cast<int>(engine.value_or(kEngineRevision))};
  const Input teams = *fields.required("teams");
  fields.finish();
  read_team_ids(plan, teams, revision);
  if (battle.faults().count() == earlier_faults) add_matches(plan, teams, revision);
  return plan;
}

void add_comparison(Plan& plan, const Input& battle, const RulesetChoice& candidate) {
  if (!is_plain(plan, battle)) return;
  plan.candidate = candidate;
  Faults faults;
  if (const auto request = read_request(Input{battle.json(), faults, battle.pointer()}, candidate)) {
    plan.trials.front().setups.push_back(request->setup);
  }
  for (const Fault& fault : faults.list()) battle.faults().add(fault.pointer, "under the candidate: " + fault.detail);
}

void add_sweep(Plan& plan, const Input& battle, const Input& sweep) {
  InputObject fields{sweep};
  const std::optional<Input> where = fields.required("pointer");
  const std::optional<Input> values = fields.required("values");
  fields.finish();
  const std::vector<Input> items = values ? values->items() : std::vector<Input>{};
  if (!where || !values || !values->json().is_array() || !is_plain(plan, sweep)) return;

  Variation variation{battle.json(), plan.ruleset};
  if (!variation.add(*where)) return;
  const std::size_t bytes = variation.varies_rules() ? plan.ruleset.compiled->text.size() : 1;
  const std::size_t most = std::clamp<std::size_t>(kMostSweptBytes / bytes, 2, kMostSweepValues);
  if (items.empty() || items.size() > most) {
    return values->fail(fmt::format("this sweep takes 1 to {} values, not {}", most, items.size()));
  }

  plan.sweep = Sweep{.pointer = where->json().text()};
  plan.trials.clear();
  for (const Input& value : items) {
    Faults faults;
    if (const auto request = variation.read({&value.json(), 1}, faults)) {
      plan.trials.push_back(trial_of(*request, plan.seed));
      plan.sweep->values.push_back(value.json());
    }
    for (const Fault& fault : faults.list()) {
      value.fail(fmt::format("with this value, {}: {}", printable(fault.pointer), fault.detail));
    }
  }
}

double read_precision(const Input& input) {
  const std::optional<Fixed> number = input.number();
  if (number && (*number <= kZero || *number >= kOne)) {
    input.fail("must be above 0 and below 1, such as 0.01 for one percentage point either way");
  }
  return static_cast<double>(number.value_or(kZero).micros) / Fixed::kScale;
}

}  // namespace riposte::simulation
