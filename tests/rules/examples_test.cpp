#include "tests/support/examples.hpp"

#include <set>

namespace riposte::test {
namespace {

Json played(const std::string& name) {
  const Json request = example_battle(name);
  return play(request, whole_at(request, "seed"));
}

TEST_CASE("the gacha battle shows energy, the gauge, rows and summons") {
  const Json battle = played("gacha");
  CHECK(shows(battle, {"type=resource", "resource=energy", "amount=-100", "cause/cause/type=cut_in"}));
  CHECK(shows(battle, {"type=turn_shifted", "amount=0.3"}));
  CHECK(shows(battle, {"type=round_start", "round=1", "order/0=pim"}));
  CHECK(shows(battle, {"type=cast", "skill=thrown_knife", "round=1", "targets/0=needle"}));
  CHECK_FALSE(shows(battle, {"type=cast", "skill=swing", "round=1", "targets/0=needle"}));
  CHECK(shows(battle, {"type=damage", "source=marionette#1"}));
  CHECK(shows(battle, {"type=turn_start", "extra=true"}));
}

TEST_CASE("the party RPG's battle shows items, elements and a shield break") {
  const Json battle = played("party-rpg");
  CHECK(shows(battle, {"type=resource", "resource=tonics", "amount=-1"}));
  CHECK(shows(battle, {"type=revive", "skill=use_salts"}));
  CHECK(shows(battle, {"type=damage", "skill=firepot", "target=thistle", "breakdown/2/name=weakness"}));
  CHECK(shows(battle, {"type=damage", "skill=firepot", "target=golem", "breakdown/2/name=resisted"}));
  CHECK(shows(battle, {"type=buff_added", "buff=broken", "target=golem"}));
  CHECK(shows(battle, {"type=skip", "source=golem", "reason=stunned"}));
  CHECK(shows(battle, {"type=redirect", "buff=cover"}));
}

TEST_CASE("the tactics battle shows terrain, counters, a flier over the river, and stars") {
  const Json battle = played("tactics");
  CHECK(shows(battle, {"type=buff_added", "buff=hidden", "cause/type=move"}));
  CHECK(shows(battle, {"type=cast", "skill=strike", "cause/buff=counterattack"}));
  CHECK(shows(battle, {"type=move", "target=odile", "path/4=[5,1]"}));
  CHECK_FALSE(shows(battle, {"type=warning"}));
  CHECK(whole_at(battle, "results/stars") > 0);
}

TEST_CASE("each side can win an example, with no warning or cut chain") {
  const std::string name = GENERATE("gacha", "party-rpg", "deckbuilder", "card-duel");
  CAPTURE(name);
  const Json request = example_battle(name);
  std::set<std::string> outcomes;
  for (int seed = 1; seed <= 8; ++seed) {
    const Json battle = play(request, seed);
    outcomes.insert(text_at(battle, "outcome"));
    CHECK_FALSE(shows(battle, {"type=warning"}));
    CHECK_FALSE(shows(battle, {"type=chain_cut"}));
  }
  CHECK(outcomes == std::set<std::string>{"enemy", "party"});
}

}  // namespace
}  // namespace riposte::test
