#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Scenario gamble() { return damage_by("random(1, 1000000) / 10000"); }

std::string digest_of(const Scenario& fight) { return text_at(fight.result(), "digest"); }

TEST_CASE("the same request and seed give the same events and digest") {
  CHECK(gamble().result().dump() == gamble().result().dump());
}

TEST_CASE("other events give another digest") {
  CHECK(digest_of(gamble().seed(1)) != digest_of(gamble().seed(2)));
  CHECK(digest_of(damage_by("1")) != digest_of(damage_by("2")));
  CHECK(digest_of(gamble().set("/enemy/units/0/id", R"("c")")) != digest_of(gamble()));
}

TEST_CASE("the sides' ids and the request's tags are in neither events nor digest") {
  Scenario fight = gamble();
  fight.set("/party/id", R"("player-17")").set("/enemy/id", R"("stage-3")").set("/tags", R"({"guild": "owls"})");

  CHECK(fight.result().dump() == gamble().result().dump());
}

TEST_CASE("definitions that a battle never uses leave its digest alone") {
  Scenario fight = gamble();
  fight.set("/ruleset/buffs/aaa", "{}").set("/ruleset/skills/aaa/actions", R"([{"action": "heal", "amount": 1}])");

  CHECK(digest_of(fight) == digest_of(gamble()));
}

TEST_CASE("names, descriptions and meta change nothing") {
  Scenario fight = gamble();
  for (const std::string owner : {"/ruleset/skills/probe", "/ruleset/buffs/mark", "/party/units/0"}) {
    fight.set(owner + "/name", R"("Name")").set(owner + "/description", R"("Words")");
    fight.set(owner + "/meta", R"({"icon": [1, null, {"action": "nonsense"}]})");
  }
  CHECK(digest_of(fight) == digest_of(gamble()));
}

}  // namespace
}  // namespace riposte::test
