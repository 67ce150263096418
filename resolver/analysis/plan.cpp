#include "resolver/analysis/plan.hpp"

#include <fmt/format.h>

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

/// The value at `pointer`, which may be a key that its object lacks so far. Null when there is no such place.
Json* place_of(Json& document, std::string_view pointer) {
  if (Json* found = document.find_pointer(pointer)) return found;
  const std::size_t slash = pointer.rfind('/');
  Json* parent = document.find_pointer(pointer.substr(0, slash));
  if (parent == nullptr || !parent->is_object()) return nullptr;
  std::string key{pointer.substr(slash + 1)};
  for (std::size_t at = key.find('~'); at != std::string::npos; at = key.find('~', at + 1)) {
    key.replace(at, 2, key.compare(at, 2, "~1") == 0 ? "/" : "~");
  }
  return &parent->set(key, {});
}

std::string missing_part(const Json& document, std::string_view pointer) {
  std::string_view known = pointer;
  while (document.find_pointer(known) == nullptr) known = known.substr(0, known.rfind('/'));
  const Json& parent = *document.find_pointer(known);
  const std::string_view rest = pointer.substr(known.size() + 1);
  const std::string_view key = rest.substr(0, rest.find('/'));
  if (!parent.is_object()) return fmt::format("{} has no item {}", quote(known), quote(key));
  std::vector<std::string_view> keys;
  for (const Json& member : parent.children()) keys.emplace_back(member.key());
  return fmt::format("in {}: {}", quote(known), unknown_name("key", key, keys));
}

}  // namespace

Plan read_plan(const Input& battle, const RulesetChoice& rules, std::optional<std::uint64_t> seed,
               std::uint64_t spare_seed) {
  Plan plan{.ruleset = rules};
  if (!battle.find("teams")) {
    if (const auto commands = battle.find("commands")) commands->fail("a simulation plays on auto; leave them out");
    if (const std::optional<Request> request = read_request(battle, rules)) {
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
  const std::optional<std::string_view> pointer = where ? where->text() : std::nullopt;
  const std::vector<Input> items = values ? values->items() : std::vector<Input>{};
  if (!pointer || !values || !values->json().is_array() || !is_plain(plan, sweep)) return;

  const bool in_rules = pointer->starts_with("/ruleset/");
  if (!in_rules && !pointer->starts_with("/party/") && !pointer->starts_with("/enemy/")) {
    return where->fail("must be a JSON Pointer that starts with /ruleset/, /party/ or /enemy/, not " + quote(*pointer));
  }
  const std::string& rules = plan.ruleset.compiled->text;
  const std::size_t most =
      std::clamp<std::size_t>(kMostSweptBytes / (in_rules ? rules.size() : 1), 2, kMostSweepValues);
  if (items.empty() || items.size() > most) {
    return values->fail(fmt::format("this sweep takes 1 to {} values, not {}", most, items.size()));
  }
  Json document = battle.json();
  if (in_rules) document.set("ruleset", Json::parse(rules));
  Json* place = place_of(document, *pointer);
  if (place == nullptr) return where->fail(missing_part(document, *pointer));

  plan.sweep = Sweep{.pointer = std::string(*pointer)};
  plan.trials.clear();
  for (const Input& value : items) {
    place->assign(value.json());
    Faults faults;
    const Input changed{document, faults};
    if (const auto request = in_rules ? read_request(changed) : read_request(changed, plan.ruleset)) {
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
