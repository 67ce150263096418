#include "resolver/api/resolve.hpp"

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// For battles so long that reading them back as JSON would be most of the test's time.
Result unwritten(const Scenario& fight) { return resolve(read_request(fight.request()), 1); }

std::string nested_actions(int depth) {
  return repeated(R"([{"action": "if", "condition": true, "then": )", depth - 1) + R"([
    {"action": "damage", "amount": 1}])" +
         repeated("}]", depth - 1);
}

TEST_CASE("a side has at most 256 units") {
  Scenario fight;
  fight.party("a");
  for (int i = 0; i < 256; ++i) fight.enemy(std::to_string(i));
  CHECK(fight.refusal().empty());
  CHECK(fight.enemy("extra").refusal() == Mentions{"/enemy/units", "256"});
}

TEST_CASE("max_rounds and max_chain have ceilings") {
  Scenario fight;
  fight.party("a").enemy("b");

  CHECK(fight.rounds(10'000).set("/ruleset/battle/max_chain", "100000").refusal().empty());
  CHECK(fight.rounds(10'001).refusal() == Mentions{"/battle/max_rounds", "10000"});
  CHECK(fight.set("/ruleset/battle/max_chain", "100001").refusal() == Mentions{"/battle/max_chain", "100000"});
}

TEST_CASE("a formula has at most 4,000 characters") {
  CHECK(value_of("1" + repeated(" ", 3'999)) == "1");
  CHECK(damage_by("1" + repeated(" ", 4'000)).refusal() == Mentions{"/amount", "4000"});
}

TEST_CASE("a formula nests at most 64 deep, however it nests") {
  CHECK(value_of(repeated("(", 60) + "1" + repeated(")", 60)) == "1");
  CHECK(damage_by(repeated("(", 65) + "1" + repeated(")", 65)).refusal() == Mentions{"/amount", "64"});
  CHECK(damage_by(repeated("!", 3'000) + "1").refusal() == Mentions{"/amount", "64"});
  CHECK(damage_by(repeated("1**", 1'000) + "1").refusal() == Mentions{"/amount", "64"});
}

TEST_CASE("a long sum is not a deep one") { CHECK(value_of("0" + repeated("+a.level", 400)) == "400"); }

TEST_CASE("actions nest at most 32 deep, with the skills that they cast") {
  Scenario fight;
  fight.party("a", {.skills = {"deep"}}).enemy("b");

  CHECK(fight.set("/ruleset/skills/deep/actions", nested_actions(32)).damage() == Lines{"1"});
  CHECK(fight.set("/ruleset/skills/outer/actions", R"([{"action": "cast", "skill": "deep"}])").refusal() ==
        Mentions{"/skills/outer", "32"});
  CHECK(fight.set("/ruleset/skills/deep/actions", nested_actions(33)).refusal() == Mentions{"/skills/deep", "32"});
}

TEST_CASE("hits stick at 1,000, with a warning") {
  Scenario fight = damage_by("0");
  fight.set("/ruleset/skills/probe/actions/0/hits", R"("self.hp * 50")");

  CHECK(fight.damage().size() == 1'000);
  CHECK(fight.log({"warning"}).size() == 1);
}

TEST_CASE("stacks stick at 10,000, or at 64 with a multiply, with a warning") {
  Scenario fight{R"({
    "buffs": {"pile": {"reapply": "stack"}},
    "skills": {"heap": {"actions": [{"action": "add_buff", "buff": "pile", "stacks": "self.hp * 500"}]}}})"};
  fight.party("a", {.skills = {"heap"}}).enemy("b");

  CHECK(fight.fields("buff_added", {"stacks"}) == Lines{"10000"});
  CHECK(fight.log({"warning"}).size() == 1);
  fight.set("/ruleset/buffs/pile/modifiers", R"([{"attribute": "speed", "multiply": 1}])");
  CHECK(fight.fields("buff_added", {"stacks"}) == Lines{"64"});
  CHECK(fight.log({"warning"}).size() == 1);
}

TEST_CASE("a unit's buffs stick at 256, with a warning") {
  Scenario fight{R"({
    "buffs": {"dot": {"reapply": "separate"}},
    "skills": {"spray": {"actions": [
      {"action": "damage", "amount": 0, "hits": 257, "then": [{"action": "add_buff", "buff": "dot"}]}]}}})"};
  fight.party("a", {.skills = {"spray"}}).enemy("b");

  CHECK(fight.log({"buff_added"}).size() == 256);
  CHECK(fight.log({"warning"}).size() == 1);
}

TEST_CASE("a battle is a draw after 200,000 events") {
  Scenario fight = damage_by("0");
  const Result result = unwritten(fight.set("/ruleset/skills/probe/actions/0/hits", "1000").rounds(10'000));
  CHECK(result.outcome + " by " + result.reason == "draw by work_limit");
  CHECK(result.log.events.size() >= 200'000);
  CHECK(result.log.events.size() < 200'010);
}

TEST_CASE("a chain of 40,000 reactions does not use the call stack") {
  const std::string immediate = GENERATE(as<std::string>{}, "false", "true");
  Scenario fight{R"({
    "battle": {"max_chain": 100000},
    "buffs": {"thorns": {"triggers": [
      {"on": "damage", "target": "self", "actions": [{"action": "damage", "to": "event.source", "amount": 10}]}]}}})"};
  fight.set("/ruleset/buffs/thorns/triggers/0/immediate", immediate);
  fight.party("a", {.hp = 200'000, .skills = {"hit"}, .passives = {"thorns"}})
      .enemy("b", {.hp = 200'010, .passives = {"thorns"}});

  CHECK(unwritten(fight).outcome == "enemy");
}

}  // namespace
}  // namespace riposte::test
