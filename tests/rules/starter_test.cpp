#include <algorithm>
#include <set>

#include "resolver/codec/ruleset_reader.hpp"
#include "tests/support/files.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Json starter_battle() {
  Json request = Json::parse(project_file("examples/starter/battle.json"));
  request.set("ruleset", Json::parse(project_file("examples/starter/rules.json")));
  return request;
}

/// Whether any event has all of these "PATH=VALUE". A path may lead through causes: cause/cause/buff.
bool shows(const Json& battle, Words facts) {
  const auto events = battle.at("events").children();
  return std::ranges::any_of(events.subspan(1), [&](const Json& event) {
    return std::ranges::all_of(facts, [&](std::string_view fact) {
      const Json* subject = &event;
      for (; fact.starts_with("cause/") && subject->find("cause") != nullptr; fact.remove_prefix(6)) {
        subject = &events[whole_at(*subject, "cause")];
      }
      const auto equals = fact.find('=');
      return text_at(*subject, fact.substr(0, equals)) == fact.substr(equals + 1);
    });
  });
}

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

TEST_CASE("the example ruleset has no warnings") {
  CHECK(ruleset_warnings(*read_ruleset(starter_battle().at("ruleset"))).empty());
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
