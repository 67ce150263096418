#include "service/app/battle_state.hpp"

#include "resolver/codec/inspect.hpp"
#include "resolver/codec/result_blob.hpp"
#include "service/app/battles.hpp"
#include "service/app/log_queries.hpp"
#include "service/app/rulesets.hpp"

namespace riposte {

std::string battle_state(App& app, std::string_view id, std::optional<std::string_view> seq) {
  const StoredBattle battle = require_battle(app, id);
  const Log log = decode_result(battle.content.result).log;
  const Seq at = seq ? require_seq(log, *seq) : static_cast<Seq>(log.events.size() - 1);

  Faults faults;
  const Json document = battle_request(battle);
  const RulesetChoice rules{.compiled = compiled_ruleset(app, battle.row.ruleset_hash)};
  const std::optional<Request> request = read_request(Input{document, faults}, rules);

  JsonWriter out;
  out.begin_object().member("seq", at).member("round", log.events[at].round);
  write_units_at(out.key("units"), request.value(), battle.row.seed, at);
  return out.end_object().take();
}

}  // namespace riposte
