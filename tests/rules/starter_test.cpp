#include <set>

#include "tests/support/examples.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Json starter_battle() { return example_battle("starter"); }

TEST_CASE("the example battle shows each mechanic that the README names") {
  const Json request = starter_battle();
  const Json battle = play(request, whole_at(request, "seed"));
  const auto happened = [&](Words facts) { return shows(battle, facts); };

  CHECK(happened({"type=damage", "skill=riposte", "cause/cause/buff=en_garde"}));
  CHECK(happened({"type=cast", "skill=riposte", "cause/cause/skill=riposte", "cause/cause/cause/cause/skill=riposte"}));
  CHECK(happened({"type=damage", "buff=poison"}));
  CHECK(happened({"type=buff_removed", "buff=bulwark", "reason=used_up"}));
  CHECK(happened({"type=skip", "reason=stunned"}));
  CHECK(happened({"type=heal", "skill=leech_hook", "target=wrecker"}));
  CHECK(happened({"type=revive", "skill=rekindle"}));
  CHECK(happened({"type=revive", "buff=restless"}));
  CHECK(text_at(battle, "outcome") == "party");
}

TEST_CASE("the example ruleset is warned only of the duel that it means to have") {
  CHECK(warned_at(starter_battle().at("ruleset")) == Lines{"/buffs/en_garde/triggers/0"});
}

TEST_CASE("every skill and buff of the example game comes into play, with no warning or cut chain") {
  Json request = starter_battle();
  const Json rules = request.at("ruleset");
  for (const std::string side : {"party", "enemy"}) {
    Json& units = request.set(side, Json::object()).set("units", Json::array());
    for (const Json& kind : rules.at("templates").children()) {
      Json unit = Json::object();
      unit.set("id", Json::string(side + "-" + kind.key()));
      unit.set("template", Json::string(kind.key()));
      units.push_back(unit);
    }
  }
  std::set<std::string> seen;
  for (int seed = 0; seed < 6; ++seed) {
    for (const Json& battle : {play(request, seed), play(starter_battle(), seed)}) {
      for (const Json& event : battle.at("events").children()) {
        seen.insert({text_at(event, "type"), text_at(event, "skill"), text_at(event, "buff")});
      }
    }
  }

  for (const char* section : {"skills", "buffs"}) {
    for (const Json& definition : rules.at(section).children()) {
      CAPTURE(definition.key());
      CHECK(seen.contains(definition.key()));
    }
  }
  CHECK_FALSE(seen.contains("warning"));
  CHECK_FALSE(seen.contains("chain_cut"));
}

}  // namespace
}  // namespace riposte::test
