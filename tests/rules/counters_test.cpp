#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a counter waits for the whole skill, and comes before the attacker's turn ends") {
  Scenario fight{R"({"skills": {"twin": {"actions": [{"action": "damage", "amount": 7, "hits": 2}]}}})"};
  fight.party("a", {.skills = {"twin"}}).enemy("b", {.passives = {"counter"}});

  CHECK(fight.log({"damage", "turn_end"}) == Lines{"b loses 7", "b loses 7", "a loses 10", "a ends", "b ends"});
}

TEST_CASE("two units that always counter fight on until one falls") {
  Scenario fight;
  fight.party("a", {.hp = 20, .skills = {"hit"}, .passives = {"counter"}})
      .enemy("b", {.hp = 40, .passives = {"counter"}});

  CHECK(fight.damage("target") == Lines{"b", "a", "b", "a"});
  CHECK(fight.ending() == "enemy by defeat in round 1");
}

TEST_CASE("a tagged counter can be left unanswered") {
  Scenario fight{R"j({"buffs": {"parry": {"triggers": [
    {"on": "cast", "target": "self", "if": "!has_tag(event, 'reply')", "actions": [
      {"action": "cast", "skill": "hit", "to": "event.source", "tags": ["reply"]}]}]}}})j"};
  fight.party("a", {.skills = {"hit"}, .passives = {"parry"}}).enemy("b", {.passives = {"parry"}});

  CHECK(fight.damage("target") == Lines{"b", "a"});
}

TEST_CASE("an action's tags last only for its own step") {
  Scenario fight{R"j({"buffs": {"parry": {"triggers": [
    {"on": "cast", "target": "self", "if": "!has_tag(event, 'reply')", "actions": [
      {"action": "cast", "skill": "hit", "to": "event.source", "tags": ["reply"]}]}]}}})j"};
  fight.party("a", {.hp = 20, .skills = {"hit"}, .passives = {"counter"}}).enemy("b", {.passives = {"parry"}});

  CHECK(fight.damage("target") == Lines{"b", "a", "b", "a"});
}

TEST_CASE("after max_chain reactions the next logs chain_cut, and the battle goes on") {
  Scenario fight{R"({"battle": {"max_chain": 2}})"};
  fight.party("a", {.skills = {"hit"}, .passives = {"counter"}})
      .enemy("b", {.skills = {"hit"}, .passives = {"counter"}});

  CHECK(fight.log({"trigger", "chain_cut", "turn_end"}) == Lines{"b triggers counter", "a triggers counter",
                                                                 "chain cut", "a ends", "a triggers counter",
                                                                 "b triggers counter", "chain cut", "b ends"});
  CHECK(fight.causes({"chain_cut"}) == Lines{"chain cut <- a casts hit", "chain cut <- b casts hit"});
}

TEST_CASE("a reaction that would be dropped anyway cuts no chain") {
  Scenario fight{R"({"battle": {"max_chain": 1}})"};
  fight.party("a", {.hp = 10, .skills = {"hit"}, .passives = {"counter"}}).enemy("b", {.passives = {"counter"}});

  CHECK(fight.log({"trigger", "chain_cut"}) == Lines{"b triggers counter"});
}

TEST_CASE("a cut drops every waiting reaction, and is logged once") {
  Scenario fight{R"({
    "battle": {"max_chain": 1},
    "skills": {"sweep": {"target": "enemies", "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"sweep"}});
  for (const char* id : {"b", "c", "d"}) fight.enemy(id, {.passives = {"counter"}});
  CHECK(fight.log({"trigger", "chain_cut"}) == Lines{"b triggers counter", "chain cut"});
}

TEST_CASE("after a cut, steps under way finish, and before triggers apply without their actions") {
  Scenario fight{R"({
    "battle": {"max_chain": 1},
    "skills": {"flurry": {"actions": [{"action": "damage", "amount": 10, "hits": 3}]}},
    "buffs": {
      "armor": {"triggers": [
        {"before": "damage", "target": "self", "amount": "event.amount - 4", "actions": [
          {"action": "heal", "amount": 0}]}]},
      "thorns": {"triggers": [
        {"on": "damage", "target": "self", "immediate": true, "priority": 1, "actions": [
          {"action": "damage", "to": "event.source", "amount": 1}]}]}}})"};
  fight.party("a", {.skills = {"flurry"}}).enemy("b", {.passives = {"armor", "thorns"}});

  CHECK(fight.log({"damage", "heal", "chain_cut"}) ==
        Lines{"b loses 6", "a loses 1", "b loses 6", "chain cut", "b loses 6"});
}

TEST_CASE("a chain is cut at 1,000 reactions unless the ruleset says") {
  Scenario fight;
  fight.party("a", {.hp = 99'999, .skills = {"hit"}, .passives = {"counter"}})
      .enemy("b", {.hp = 99'999, .passives = {"counter"}});

  CHECK(fight.log({"trigger"}).size() == 1'000);
}

}  // namespace
}  // namespace riposte::test
