#include "resolver/read/request_reader.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kPetRules = R"({
  "skills": {
    "call": {"target": {"from": "allies", "bench": true, "where": "target.owner == self", "count": 1},
             "actions": [{"action": "switch"}]},
    "tag_out": {"target": "self", "actions": [{"action": "switch"}]},
    "slay": {"target": {"from": "enemies", "lowest": "target.hp"}, "actions": [{"action": "damage", "amount": 50}]},
    "nuzzle": {"target": "owner", "actions": [{"action": "heal", "amount": 5}]}},
  "buffs": {"whistle": {"triggers": [{"on": "death", "target": "allies", "if": "event.target.owner == self",
                                      "actions": [{"action": "cast", "skill": "call"}]}]}}})";

const std::string kOut = R"({"owner": "hero"})";
const std::string kKept = R"({"owner": "hero", "bench": true})";

Scenario with_pets(const Fighter& hero, const Fighter& cat, const Fighter& foe = {}) {
  return Scenario{kPetRules}.party("hero", hero).party("cat", cat).party("owl", {.more = kKept}).enemy("x", foe);
}

Lines comings_and_goings(const Scenario& fight) {
  Lines lines = fight.fields("leave", {"source", "reason"});
  for (const std::string& line : fight.fields("enter", {"source", "slot"})) lines.push_back(line);
  return lines;
}

TEST_CASE("a pet knows its owner, and is no summon") {
  const Scenario fight = with_pets({.hp = 50}, {.skills = {"nuzzle"}, .more = kOut});

  CHECK(fight.fields("heal", {"target"}) == Lines{"hero"});
  CHECK(fight.at_start("cat", "owner") == "hero");
  CHECK(Scenario{fight}.set("/ruleset/skills/nuzzle/if", R"("self.summoned")").log({"heal"}).empty());
}

TEST_CASE("a pet from the bench takes the place of its owner's other pet, alive or dead, and the owner stays") {
  CHECK(comings_and_goings(with_pets({.skills = {"call"}}, {.more = kOut})) == Lines{"cat switched", "owl 2"});
  CHECK(comings_and_goings(with_pets({.skills = {"call"}}, {.hp = 0, .more = kOut})) == Lines{"cat switched", "owl 2"});
}

TEST_CASE("with no pet on the field, one comes to a free place, which on a grid is beside its owner") {
  Scenario fight = with_pets({.skills = {"call"}}, {.more = kKept});

  CHECK(comings_and_goings(fight) == Lines{"cat 2"});
  CHECK(fight.set("/encounter/grid", R"(["..P.E"])").at_end("cat", "at") == "[3,0]");
}

TEST_CASE("a full line has room for a pet only in another's place") {
  const auto in_line = [](const std::string& cat) {
    Scenario fight = with_pets({.skills = {"call"}}, {.more = cat});
    if (cat == kKept) fight.party("friend");
    return comings_and_goings(fight.set("/ruleset/battle/lines/size", "2"));
  };
  CHECK(in_line(kOut) == Lines{"cat switched", "owl 2"});
  CHECK(in_line(kKept).empty());
}

TEST_CASE("pets switch only with their owner's pets, and others never with a pet") {
  Scenario fight = with_pets({}, {.skills = {"tag_out"}, .more = kOut}).party("squire", {.more = R"({"bench": true})"});
  CHECK(comings_and_goings(fight) == Lines{"cat switched", "owl 2"});
  CHECK(comings_and_goings(fight.set("/party/units/2/owner", R"("squire")")).empty());
  CHECK(comings_and_goings(with_pets({.skills = {"tag_out"}}, {.more = kOut})).empty());
}

TEST_CASE("the bench does not replace a fallen pet, unless a trigger says so") {
  Scenario fight =
      with_pets({}, {.hp = 1, .more = kOut}, {.skills = {"slay"}}).party("squire", {.more = R"({"bench": true})"});

  CHECK(comings_and_goings(fight).empty());
  CHECK(comings_and_goings(fight.set("/party/units/0/passives", R"(["whistle"])")) == Lines{"cat switched", "owl 2"});
}

TEST_CASE("pets keep a side alive only if the rules say so, and then only on the field") {
  Scenario fight = with_pets({.hp = 1}, {.hp = 9, .more = kOut}, {.skills = {"slay"}}).rounds(3);

  CHECK(fight.ending() == "enemy by defeat in round 1");
  CHECK(fight.set("/ruleset/battle/pets_keep_side_alive", "true").ending() == "enemy by defeat in round 2");
  CHECK(comings_and_goings(fight).empty());
}

TEST_CASE("pets survive with their owner, on the field or the bench as they were left") {
  Scenario fight = with_pets({.skills = {"call"}}, {.more = kOut}).party("friend").set("/encounter", "{}");
  const Scenario next = Scenario{fight}.set("/party/units", text_at(fight.result(), "survivors"));
  CHECK(next.at_start("cat", "place") == "bench");
  CHECK(next.at_start("owl", "place") == "-");

  CHECK(fight.set("/party/units/0/hp", "0").result().at("survivors").children().size() == 1);
}

TEST_CASE("an owner is a unit of the same side that is no pet, and keeps its pets under a prefix") {
  CHECK(with_pets({}, {.more = R"({"owner": "x"})"}).refusal() ==
        Mentions{"/party/units/1/owner", "no unit of this side"});
  CHECK(with_pets({}, {.more = R"({"owner": "owl"})"}).refusal() == Mentions{"'owl' is a pet"});
  CHECK(with_pets({}, {.more = R"({"owner": "cat"})"}).refusal() == Mentions{"'cat' is a pet"});

  Scenario fight = with_pets({}, {.more = kOut});
  fight.set("/party", with_prefixed_ids(fight.request().at("party"), "attacker.").dump());
  CHECK(fight.at_start("attacker.cat", "owner") == "attacker.hero");
}

}  // namespace
}  // namespace riposte::test
