#include "service/battles/battle_scene.hpp"

#include "service/battles/battles.hpp"
#include "service/rulesets/ruleset_store.hpp"

namespace riposte {
namespace {

const Json* encounter_of(const Json& request, const Json& rules) {
  const Json* chosen = request.find("encounter");
  if (chosen == nullptr) chosen = rules.find_pointer("/battle/encounter");
  if (chosen == nullptr || chosen->is_object()) return chosen;
  return &rules.at("encounters").at(chosen->text());
}

}  // namespace

std::string battle_scene(App& app, std::string_view id) {
  const StoredBattle battle = require_battle(app, id);
  const Json request = battle_request(battle);
  const Json rules =
      Json::parse(app.db.read([&](Connection& db) { return store::ruleset_text(db, battle.row.ruleset_hash); }));

  JsonWriter out;
  const auto write = [&](std::string_view key, const Json* value, std::string_view absent) {
    value != nullptr ? out.member(key, *value) : out.key(key).raw(absent);
  };
  out.begin_object();
  for (const std::string_view side : {"party", "enemy"}) {
    out.key(side).begin_object();
    write("id", request.at(side).find("id"), "null");
    write("control", request.at(side).find("control"), R"("auto")");
    out.end_object();
  }
  write("encounter", encounter_of(request, rules), "null");
  return out.member("ruleset", rules).end_object().take();
}

}  // namespace riposte
