#include <fmt/format.h>

#include <set>

#include "resolver/analysis/trial.hpp"
#include "resolver/api/resolve.hpp"
#include "resolver/api/searching.hpp"
#include "resolver/api/verify.hpp"
#include "resolver/state/battle.hpp"
#include "tests/playing/library.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/random_request.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kSearchRules = R"json({
  "battle": {"max_rounds": 3},
  "resources": {"bp": {"max": 3}},
  "piles": {"deck": {"visible_to": "nobody", "shuffled": true}, "hand": {"visible_to": "side", "playable": true}},
  "skills": {
    "tap": {"actions": [{"action": "damage", "amount": 1}]},
    "slay": {"actions": [{"action": "damage", "amount": 100}]},
    "wild": {"actions": [{"action": "damage", "amount": "random(0, 19)"}]},
    "nova": {"cut_in": true, "charges": 1, "actions": [{"action": "damage", "to": "self", "amount": 100}]},
    "dial": {"inputs": {"n": {"kind": "number", "max": 3}, "way": {"kind": "mode", "modes": ["soft", "hard"]}},
      "cost": {"bp": "input.n"}, "actions": [{"action": "damage", "amount": "100 * (input.n == 1 && input.way == 'hard')"}]},
    "delve": {"actions": [{"action": "ask", "inputs": {"one": {"kind": "cards", "cards": {"from": "deck", "lowest": "card.power"}}},
      "then": [{"action": "damage", "amount": "input.one.power"}]}]},
    "low": {"fields": {"power": 2}, "actions": [{"action": "damage", "amount": "card.power"}]},
    "high": {"fields": {"power": 100}, "actions": [{"action": "damage", "amount": "card.power"}]},
    "flip": {"actions": [{"action": "draw", "from": "deck", "into": "hand",
                          "then": [{"action": "damage", "to": "enemies", "amount": "card.power"}]}]},
    "guard": {"priority": 1, "target": "self", "actions": [{"action": "add_buff", "buff": "mirror"}]}},
  "buffs": {"mirror": {"duration": {"rounds": 1}, "triggers": [{"on": "cast", "source": "enemies", "target": "self",
    "if": "event.skill == 'hit'", "actions": [{"action": "damage", "to": "event.source", "amount": 100}]}]}}})json";

Json searching(Json request, std::string_view side, int playouts = 60) {
  Json& own = *request.find_pointer(fmt::format("/{}", side));
  own.set("control", Json::string("search"));
  own.set("playouts", Json::number(playouts));
  return request;
}

Scenario duel_of(const Fighter& hero, const Fighter& foe = {}) {
  return Scenario{kSearchRules}.party("hero", hero).enemy("foe", foe);
}

Json commands_in(const Embedded& battle) { return Json::parse(battle.save()).at("commands"); }

std::string first_choice(const Json& request) {
  return commands_in(Embedded{searching(request, "party")}).children().front().dump();
}
std::string first_choice(const Scenario& fight) { return first_choice(fight.request()); }

TEST_CASE("the search finds the skill, the target and the inputs that win") {
  CHECK(first_choice(duel_of({.skills = {"tap", "slay"}})) == R"({"skill":"slay","turn":1,"unit":"hero"})");
  CHECK(first_choice(duel_of({.skills = {"hit"}}).enemy("killer", {.hp = 10, .skills = {"slay"}})) ==
        R"({"skill":"hit","targets":["killer"],"turn":1,"unit":"hero"})");
  CHECK(first_choice(duel_of({.skills = {"dial"}})) ==
        R"({"inputs":{"n":1,"way":"hard"},"skill":"dial","turn":1,"unit":"hero"})");
}

TEST_CASE("the search plays cards, and answers an ask") {
  CHECK(first_choice(duel_of({.more = R"({"cards": {"hand": ["low", "low", "high"]}})"}, {.skills = {"slay"}})) ==
        R"({"card":3,"skill":"high","turn":1,"unit":"hero"})");
  const Embedded battle{searching(
      duel_of({.skills = {"delve"}, .more = R"({"cards": {"deck": ["low", "high", "low"]}})"}).request(), "party")};
  CHECK(commands_in(battle).children().back().dump() == R"({"inputs":{"one":[2]},"turn":2,"unit":"hero"})");
}

TEST_CASE("the search lets a bad cut-in pass, picks a replacement, and orders a phase") {
  CHECK(first_choice(duel_of({.skills = {"nova", "slay"}})) == R"({"turn":1,"unit":"hero"})");
  CHECK(first_choice(duel_of({.hp = 1}, {.speed = 20, .skills = {"hit"}})
                         .party("weak", {.skills = {"tap"}})
                         .party("strong", {.skills = {"slay"}})
                         .set("/ruleset/battle/field_size", "1")) ==
        R"({"targets":["strong"],"turn":1,"unit":"hero"})");
  // The counter answers any cast that it survives.
  const Scenario phase = duel_of({.skills = {"tap"}}, {.passives = {"counter"}})
                             .party("second", {.skills = {"slay"}})
                             .set("/ruleset/battle/order", R"({"mode": "sides"})");
  CHECK(Embedded{searching(phase.request(), "party")}.log({"damage"}) == Lines{"foe loses 100"});
}

TEST_CASE("the search walks out of reach on a grid") {
  const Json request = duel_of({.more = R"({"at": [1, 0], "attributes": {"move": 3}})"},
                               {.speed = 1, .skills = {"slay"}, .more = R"({"at": [0, 0]})"})
                           .set("/ruleset/attributes/move", "{}")
                           .set("/ruleset/battle/move", R"("self.move")")
                           .set("/ruleset/skills/slay/range", "1")
                           .set("/encounter", R"({"grid": ["......"]})")
                           .request();
  CHECK(text_at(play(request, 1), "outcome") == "enemy");
  CHECK(text_at(play(searching(request, "party"), 1), "outcome") == "draw");
}

TEST_CASE("the search's choice follows from neither the dice to come nor a hidden pile") {
  const Fighter gambler{.skills = {"hit", "wild", "flip"},
                        .more = R"({"cards": {"deck": [{"skill": "low", "count": 9}, "high"]}})"};
  std::set<std::string> choices;
  std::set<std::string> flips;
  for (int seed = 1; seed <= 20; ++seed) {
    const Scenario fight = duel_of(gambler, {.hp = 19, .skills = {"slay"}}).seed(seed);
    choices.insert(first_choice(fight));
    const Embedded real{commanded(fight.request(), {"party"})};
    real.play(R"({"turn": 1, "unit": "hero", "skill": "flip"})");
    flips.insert(real.log({"damage"}).front());
  }
  CHECK(flips.size() == 2);
  CHECK(choices.size() == 1);

  std::set<std::string> against_hands;
  for (const std::string_view piles :
       {R"("hand": ["low"], "deck": ["high"])", R"("hand": ["high"], "deck": ["low"])"}) {
    against_hands.insert(first_choice(
        duel_of({.skills = {"tap", "hit", "wild"}}, {.hp = 19, .more = fmt::format(R"({{"cards": {{{}}}}})", piles)})));
  }
  CHECK(against_hands.size() == 1);
}

TEST_CASE("the search does not see what the other side has declared") {
  std::set<std::string> choices;
  for (const std::string_view declared : {"guard", "tap"}) {
    const Scenario fight = duel_of({.skills = {"tap", "hit"}}, {.skills = {"tap", "guard"}})
                               .set("/ruleset/battle/choices", R"("round_start")");
    const Request request = read_request(commanded(searching(fight.request(), "party"), {"enemy"}));
    Game game{request, 1};
    REQUIRE(!game.play({.turn = 2, .unit = "foe", .skill = std::string(declared)}));
    search_on(game);
    choices.insert(game.commands().at(1).skill);
  }
  CHECK(choices == std::set<std::string>{"hit"});
}

TEST_CASE("against a player the search answers at once, and a restored battle keeps its choices") {
  const Scenario fight = duel_of({.skills = {"tap"}}, {.speed = 20, .skills = {"tap", "hit"}});
  Embedded battle{searching(commanded(fight.request(), {"party"}), "enemy")};
  CHECK(battle.questions() == Lines{"2 hero act"});
  CHECK(battle.command(R"({"side": "enemy", "surrender": true})").reason() == "not_commanded");
  battle.play(R"({"turn": 2, "unit": "hero", "skill": "tap"})");
  CHECK(battle.log({"damage"}) == Lines{"hero loses 10", "foe loses 1", "hero loses 10"});

  // The search would never make this choice.
  Json save = Json::parse(battle.save());
  save.find_pointer("/commands/0")->set("skill", Json::string("tap"));
  Json request = save.at("request");
  for (const std::string_view key : {"commands", "engine", "seed"}) request.set(key, save.at(key));
  Embedded restored{load_rules(fight.request().at("ruleset")), request};
  restored.reload();
  CHECK(restored.log({"damage"}) == Lines{"hero loses 1", "foe loses 1", "hero loses 10"});
}

TEST_CASE("a request for the search is checked") {
  CHECK(duel_of({}).set("/party/playouts", "50").refusal() == Mentions{"/party/playouts", "search"});
  Scenario fight = duel_of({}).set("/party/control", R"("search")");
  CHECK(fight.refusal().empty());
  CHECK(Scenario{fight}.set("/party/playouts", "100001").refusal() == Mentions{"/party/playouts", "100000"});
  CHECK(fight.set("/enemy/control", R"("client")").refusal() == Mentions{"can't play against a 'client'"});
}

/// Its commands give the same battle with no search, and so does a simulation, which makes none.
void check_searched_battle(Request request, std::uint64_t simulation_seed) {
  const std::uint64_t seed = simulation::run_seed(simulation_seed, 0);
  Game game = searched_out(request, seed);
  REQUIRE(game.over());
  const Result result = game.result();
  if (result.reason != "work_limit") {
    const simulation::Trial trial = simulation::trial_of(request, simulation_seed);
    simulation::TrialPlayer player{trial};
    const auto outcomes = std::to_array<std::string_view>({"party", "enemy", "draw"});
    CHECK(outcomes.at(player.play(0)) == result.outcome);
    CHECK(player.result().totals.front().turns ==
          std::ranges::count(result.log.events, EventType::kTurnStart, &Event::type));
  }
  request.commands = game.commands();
  CHECK(resolve(request, seed).digest == result.digest);
  CHECK(reenact(request, seed).result.digest == result.digest);
}

TEST_CASE("the search plays random rules legally, and its battles replay") {
  for (int number = 1; number <= battles_to_try() / 5; ++number) {
    CAPTURE(number);
    Json request = searching(random_request(number), number % 2 == 0 ? "party" : "enemy", 12);
    request.set("engine", Json::number(number % 5 == 0 ? kFirstRevision : kEngineRevision));
    if (play(random_request(number), 1).at("events").children().size() > 400) continue;
    check_searched_battle(read_random(number % 3 == 0 ? searching(request, "enemy", 12) : request), number);
  }
}

TEST_CASE("the search plays the example games") {
  for (const std::string name : {"card-duel", "deckbuilder", "dungeon", "gacha", "party-rpg"}) {
    CAPTURE(name);
    check_searched_battle(read_request(searching(example_battle(name), "party", 12)), 1);
  }
}

}  // namespace
}  // namespace riposte::test
