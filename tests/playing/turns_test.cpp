#include "resolver/api/verify.hpp"
#include "resolver/state/battle.hpp"
#include "tests/playing/library.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kTurnRules = R"({
  "resources": {"ap": {"max": 3}},
  "piles": {"deck": {"visible_to": "nobody"}, "hand": {"visible_to": "side", "playable": true}},
  "skills": {
    "jab": {"ends_turn": false, "fields": {"cost": 2}, "cost": {"ap": "card.cost"}, "actions": [{"action": "damage", "amount": 1}]},
    "nova": {"cut_in": true, "charges": 1, "actions": [{"action": "damage", "amount": 7}]},
    "surge": {"cost": {"ap": "input.left + input.right"},
      "inputs": {"left": {"kind": "number", "max": 9}, "right": {"kind": "number", "max": 2},
        "friend": {"kind": "units", "min": 0, "units": {"from": "team", "count": 1}},
        "way": {"kind": "mode", "modes": ["soft", "hard"]}},
      "actions": [{"action": "damage", "amount": "(input.way == 'hard') * 50 + 10 * input.left + input.right"},
                  {"action": "heal", "to": "input.friend", "amount": 1}]},
    "rummage": {"target": "enemies", "actions": [
      {"action": "damage", "amount": 100, "if": "target.hp < 10"},
      {"action": "ask", "inputs": {"keep": {"kind": "cards", "cards": {"from": "deck", "top": 2}}},
       "then": [{"action": "move_card", "cards": "input.keep", "into": "hand"}]},
      {"action": "damage", "amount": 3}]}},
  "buffs": {"wary": {"triggers": [{"on": "damage", "target": "self", "actions": [
    {"action": "ask", "inputs": {"way": {"kind": "mode", "modes": ["bear", "riposte"]}},
     "then": [{"action": "damage", "to": "event.source", "amount": 4, "if": "input.way == 'riposte'"}]}]}]}}})";

Scenario hero_against_one(const Fighter& hero) { return Scenario{kTurnRules}.party("hero", hero).enemy("x"); }
Embedded commanding_party(const Scenario& fight) { return Embedded{commanded(fight.request(), {"party"})}; }
std::string offered(const Embedded& battle, std::string_view path) {
  return text_at(Json::parse(battle.options()), "0/" + std::string(path));
}

void check_it_replays(const Scenario& fight, Embedded& battle) {
  const std::string before = battle.events() + battle.options();
  battle.reload();
  CHECK(battle.events() + battle.options() == before);
  battle.play_out();
  Faults faults;
  const Claim claim = read_claim(Input{battle.claim(), faults});
  Request request = read_request(commanded(fight.request(), {"party"}));
  CHECK(verify(request, *request.seed, claim).first_difference.empty());
  request.commands = claim.commands;
  CHECK(reenact(request, *request.seed).result.digest == battle.digest());
}

TEST_CASE("an open turn waits for its player to end it, even when nothing is usable") {
  const Embedded battle = commanding_party(hero_against_one({.skills = {"jab"}}));
  CHECK(offered(battle, "options/0/ends_turn") == "false");
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "jab"})");
  CHECK(battle.choices() == Lines{"jab: cost", "-:"});
  CHECK(battle.log({"turn_end"}).empty());

  battle.play(GENERATE(R"({"turn": 2, "unit": "hero"})", R"({"turn": 2, "side": "party", "end_turn": true})"));
  CHECK(battle.log({"turn_end", "skip"}) == Lines{"hero ends", "x skips: no_usable_skill", "x ends"});
}

TEST_CASE("a turn that no skill can leave open can't be passed") {
  const Embedded battle = commanding_party(hero_against_one({.skills = {"hit"}}));
  CHECK(battle.command(R"({"turn": 1, "side": "party", "end_turn": true})").reason() == "no_open_turn");
  CHECK(battle.command(R"({"turn": 1, "side": "enemy", "end_turn": true})").reason() == "wrong_side");
}

TEST_CASE("a command plays a card by its number, or the first usable one of a skill") {
  const Scenario fight = hero_against_one(
      {.more =
           R"({"cards": {"deck": ["jab"], "hand": [{"skill": "jab", "fields": {"cost": 9}}, "jab", {"skill": "jab", "fields": {"cost": 1}}]}})"});
  Embedded battle = commanding_party(fight);
  CHECK(battle.choices() == Lines{"jab: cost", "jab: x", "jab: x", "-:"});
  CHECK(offered(battle, "options/0/cost") == R"({"ap":9})");
  CHECK(battle.command(R"({"turn": 1, "unit": "hero", "card": 1})").reason() == "unknown_card");
  CHECK(battle.command(R"({"turn": 1, "unit": "hero", "card": 2})").reason() == "cost");
  CHECK(battle.command(R"({"turn": 1, "unit": "hero", "card": 3, "skill": "hit"})").reason() == "unknown_card");

  battle.play(R"({"turn": 1, "unit": "hero", "card": 4})");
  battle.play(R"({"turn": 2, "unit": "hero", "skill": "jab"})");
  CHECK(battle.log({"resource"}) == Lines{"hero ap -1", "hero ap -2"});
  check_it_replays(fight, battle);
}

TEST_CASE("an option lists what each input may be, and a command is held to that") {
  const Scenario fight = hero_against_one({.skills = {"surge"}});
  Embedded battle = commanding_party(fight);
  CHECK(
      offered(battle, "options/0/inputs") ==
      R"([{"kind":"units","max":1,"min":0,"name":"friend","units":["hero"]},{"kind":"number","max":3,"min":0,"name":"left"},)"
      R"({"kind":"number","max":2,"min":0,"name":"right"},{"kind":"mode","modes":["soft","hard"],"name":"way"}])");
  const auto giving = [&](const std::string& inputs) {
    return battle.command(R"({"turn": 1, "unit": "hero", "skill": "surge", "inputs": )" + inputs + "}");
  };
  CHECK(giving(R"({"left": 4})").fault() == Mentions{"/inputs/left", "3"});
  CHECK(giving(R"({"lfet": 1})").fault() == Mentions{"/inputs/lfet", "'left'"});
  CHECK(giving(R"({"way": "hrad"})").fault() == Mentions{"/inputs/way", "'hard'"});
  CHECK(giving(R"({"friend": "x"})").reason() == "illegal_input");
  CHECK(giving(R"({"friend": ["hero", "hero"]})").fault() == Mentions{"pick 0 to 1, not 2"});
  CHECK(giving(R"({"left": 2, "right": 2})").reason() == "cost");

  // Auto-play's number gives way to the player's.
  giving(R"({"right": 2, "friend": [], "way": "hard"})").ok();
  CHECK(battle.log({"damage", "heal"}) == Lines{"x loses 62"});
  check_it_replays(fight, battle);
}

TEST_CASE("an ask stops the battle in the middle of a skill, which then goes on to all its targets") {
  Scenario fight = hero_against_one({.skills = {"rummage"}, .more = R"({"cards": {"deck": ["jab", "hit", "jab"]}})"});
  fight.enemy("y", {.hp = 5}).enemy("z");
  Embedded battle = commanding_party(fight);
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "rummage"})");
  CHECK(battle.questions() == Lines{"2 hero input"});
  CHECK(offered(battle, "skill") == "rummage");
  CHECK(offered(battle, "options/0/inputs/0/cards") == R"([{"card":1,"skill":"jab"},{"card":2,"skill":"hit"}])");
  CHECK(battle.command(R"({"turn": 2, "unit": "hero", "inputs": {"keep": 3}})").reason() == "illegal_input");
  CHECK(battle.command(R"({"turn": 2, "unit": "hero", "skill": "hit"})").reason() == "unknown_skill");
  battle.reload();

  SECTION("with an answer") {
    battle.play(R"({"turn": 2, "unit": "hero", "inputs": {"keep": [2]}})");
    CHECK(battle.log({"damage", "card_moved"}) ==
          Lines{"y loses 5", "hero hit: deck > hand", "x loses 3", "z loses 3"});
    check_it_replays(fight, battle);
  }
  SECTION("as auto-play would, when the side is handed over") {
    battle.play(R"({"side": "party", "auto": true})");
    CHECK(battle.digest() == fight.result().at("digest").text());
  }
  SECTION("or not at all, when it gives up") {
    battle.play(R"({"side": "party", "surrender": true})");
    CHECK(text_at(Json::parse(battle.result()), "reason") == "surrender");
  }
}

TEST_CASE("a battle that was won before an ask ends once the ask is answered") {
  Scenario fight{kTurnRules};
  fight.party("hero", {.skills = {"rummage"}, .more = R"({"cards": {"deck": ["jab"]}})"})
      .enemy("y", {.hp = 5})
      .rounds(5);
  const Embedded battle = commanding_party(fight);
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "rummage"})");
  battle.play(R"({"turn": 2, "unit": "hero"})");

  CHECK(battle.digest() == fight.result().at("digest").text());
  CHECK(fight.ending() == "party by defeat in round 1");
}

TEST_CASE("a reaction asks its player during the other side's turn") {
  Scenario fight{kTurnRules};
  fight.party("hero", {.passives = {"wary"}}).enemy("x", {.skills = {"hit"}});
  const Embedded battle = commanding_party(fight);
  CHECK(offered(battle, "buff") == "wary");
  battle.play(R"({"turn": 1, "unit": "hero", "inputs": {"way": "riposte"}})");

  CHECK(battle.log({"damage"}) == Lines{"hero loses 10", "x loses 4"});
}

TEST_CASE("in a phase one command picks the unit and its skill, and the player may end it early") {
  Scenario fight = hero_against_one({.skills = {"jab"}});
  fight.party("pal", {.skills = {"hit"}})
      .party("idle", {.skills = {"hit"}})
      .party("out", {.skills = {"hit"}, .buffs = {"stun"}});
  fight.set("/ruleset/battle/order", R"({"mode": "sides"})").rounds(2);
  Embedded battle = commanding_party(fight);
  CHECK(battle.choices() == Lines{"hero jab: x", "hero -:", "pal hit: x", "pal -:", "idle hit: x", "idle -:"});
  CHECK(battle.command(R"({"turn": 1, "unit": "out", "skill": "hit"})").reason() == "wrong_unit");
  CHECK(battle.command(R"({"turn": 1, "unit": "pal", "skill": "jab"})").reason() == "unknown_skill");
  CHECK(battle.questions() == Lines{"1 hero act"});

  battle.play(R"({"turn": 1, "unit": "pal", "skill": "hit"})");
  battle.play(R"({"turn": 2, "unit": "hero", "skill": "jab"})");
  CHECK(battle.choices() == Lines{"hero jab: cost", "hero -:", "idle hit: x", "idle -:"});
  battle.play(R"({"turn": 3, "side": "party", "end_turn": true})");
  CHECK(battle.log({"cast", "skip"}) ==
        Lines{"pal casts hit", "hero casts jab", "out skips: stunned", "x skips: no_usable_skill"});
  battle.play(R"({"turn": 4, "unit": "idle", "auto": true})");
  CHECK(battle.log({"cast"}).back() == "idle casts hit");
  check_it_replays(fight, battle);
}

TEST_CASE("a side is asked once about its cut-ins, and is told who acts next") {
  Scenario fight = hero_against_one({.skills = {"nova"}});
  fight.party("pal", {.skills = {"nova"}}).party("third", {.skills = {"nova"}}).enemy("quick", {.speed = 50});
  fight.set("/ruleset/battle/cut_in_prompt", R"("side")");
  if (GENERATE(false, true)) fight.set("/ruleset/battle/order", R"({"mode": "gauge", "turn_cost": 50})");
  Embedded battle = commanding_party(fight);
  CHECK(battle.choices() == Lines{"hero nova: x quick", "pal nova: x quick", "third nova: x quick", "hero -:"});
  CHECK(offered(battle, "next") == "quick");

  battle.play(R"({"turn": 1, "unit": "pal", "skill": "nova"})");
  battle.play(R"({"turn": 2, "unit": "third"})");
  CHECK(battle.log({"cast", "turn_start"}) == Lines{"pal casts nova", "quick starts"});
  CHECK(battle.questions() == Lines{"3 hero cut_in"});
  check_it_replays(fight, battle);
}

TEST_CASE("a declared card is played with its inputs when its turn comes") {
  Scenario fight = hero_against_one({.more = R"({"cards": {"hand": ["surge", "surge"]}})"});
  const Embedded battle = commanding_party(fight.set("/ruleset/battle/choices", R"("round_start")"));
  battle.play(R"({"turn": 1, "unit": "hero", "card": 2, "inputs": {"left": 1, "right": 0}})");

  CHECK(battle.log({"damage"}) == Lines{"x loses 10"});
  CHECK(text_at(Json::parse(battle.result()), "units/0/cards/0/card") == "1");
}

TEST_CASE("a command with no card uses the unit's own skill, though it holds a card of it") {
  const Embedded battle =
      commanding_party(hero_against_one({.skills = {"hit"}, .more = R"({"cards": {"hand": ["hit"]}})"}));
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "hit"})");

  CHECK(battle.log({"cast", "card_moved"}) == Lines{"hero casts hit"});
}

TEST_CASE("in phases a side's cut-ins are offered before each round, and say who really acts next") {
  Scenario fight{kTurnRules};
  fight.party("out", {.buffs = {"stun"}}).party("hero", {.skills = {"nova", "sacrifice"}}).party("lamb", {.hp = 1});
  fight.enemy("x")
      .rounds(2)
      .set("/ruleset/battle/order", R"({"mode": "sides"})")
      .set("/ruleset/battle/cut_in_prompt", R"("side")");
  fight.set("/ruleset/skills/sacrifice",
            R"({"target": {"from": "team", "lowest": "target.hp"}, "actions": [{"action": "damage", "amount": 1}]})");
  const Embedded battle = commanding_party(fight);
  Lines prompts;
  while (battle.waiting()) {
    const bool is_cut_in = offered(battle, "kind") == "cut_in";
    if (is_cut_in) prompts.push_back(text_at(Json::parse(battle.result()), "rounds") + " " + offered(battle, "next"));
    battle.play(R"({"unit": "hero", "turn": )" + offered(battle, "turn") +
                (is_cut_in ? "}" : R"(, "skill": "sacrifice"})"));
  }

  CHECK(prompts == Lines{"1 hero", "1 out", "1 x", "1 null", "2 hero", "2 out", "2 x", "2 null"});
}

TEST_CASE("what a battle offers, and what it keeps of what was chosen, is small beside its work") {
  Scenario fight = hero_against_one({.more = R"({"cards": {"hand": [{"skill": "toss", "count": 100}]}})"});
  fight.set("/ruleset/skills/toss", R"({"inputs": {"all": {"kind": "cards", "cards": "hand"}}, "actions": [
    {"action": "repeat", "times": 1000, "actions": [{"action": "ask", "then": [],
      "inputs": {"none": {"kind": "units", "min": 0, "auto": 0, "units": "self"}}}]},
    {"action": "ask", "then": [], "inputs": {"way": {"kind": "mode", "modes": ["on"]}}, "to": "enemies"}]})");
  Game game{read_request(commanded(fight.request(), {"party", "enemy"})), 1};
  JsonWriter options;
  game.write_waiting(options);
  const std::int64_t work_of_options = game.battle().work_done();
  CHECK(2 * std::ssize(options.take()) < work_of_options);

  game.play({.kind = Command::Kind::kAutoChoice, .turn = 1, .unit = "hero"});
  game.play({.kind = Command::Kind::kHandOver, .side = Side::kParty});
  REQUIRE(game.due().front().unit == "x");
  std::int64_t bytes = 0;
  for (const InputValue& kept : game.battle().stack.inputs) bytes += sizeof(kept) + kept.cards.size() * sizeof(CardId);
  CHECK(bytes > 100'000);
  CHECK(3 * bytes < game.battle().work_done() - work_of_options);
}

}  // namespace
}  // namespace riposte::test
