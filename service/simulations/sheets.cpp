#include "service/simulations/sheets.hpp"

#include "resolver/api/inspect.hpp"
#include "resolver/api/ruleset_reference.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {

std::string stat_sheets(App& app, const Json& document) {
  Faults faults;
  InputObject fields{Input{document, faults}};
  const auto reference = fields.required("ruleset");
  const auto side = fields.required("side");
  Json battle = Json::object();
  // A roster may be too large for the grid of the rules' own encounter.
  battle.set("encounter", Json::object());
  for (const std::string_view key : {"encounter", "engine", "seed"}) {
    if (const auto given = fields.optional(key)) battle.set(key, given->json());
  }
  fields.finish();
  const RulesetChoice rules = reference ? choose_ruleset(app, *reference) : RulesetChoice{};
  faults.throw_if_any();

  battle.set("party", side->json());
  battle.set("enemy", stand_in_for_enemy(side->json()));
  std::optional<Request> request;
  faults.reword(
      [&] {
        request = read_request(Input{battle, faults}, rules);
      },
      [](Fault& fault) {
        constexpr std::string_view kParty = "/party";
        if (fault.pointer.starts_with(kParty)) fault.pointer.replace(0, kParty.size(), "/side");
      });
  faults.throw_if_any();

  JsonWriter out;
  write_ruleset_reference(out.begin_object().key("ruleset"), rules.name, rules.version, rules.compiled->hash);
  write_party_sheets(out.key("units"), *request->setup, request->seed.value_or(0));
  return out.end_object().take();
}

}  // namespace riposte
