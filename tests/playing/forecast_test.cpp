#include "resolver/analysis/forecast.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "resolver/api/choices.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/queue.hpp"
#include "tests/playing/library.hpp"
#include "tests/support/random_request.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kOddsRules = R"json({
  "piles": {"deck": {"visible_to": "nobody", "shuffled": true}, "hand": {"visible_to": "side", "playable": true}},
  "skills": {
    "swing": {"accuracy": "80%", "actions": [{"action": "damage", "amount": "random(1, 10) * (1 + chance(25%))"}]},
    "volley": {"target": {"from": "enemies", "random": true}, "actions": [{"action": "damage", "amount": 10}]},
    "gamble": {"actions": [{"action": "pick", "options": [
      {"weight": 1, "actions": [{"action": "damage", "amount": 40}]},
      {"weight": 3, "actions": [{"action": "heal", "amount": 4}]}]}]},
    "hail": {"accuracy": "50%", "actions": [{"action": "damage", "amount": "random(1, 20)", "hits": 4}]},
    "low": {"fields": {"power": 2}, "actions": [{"action": "damage", "amount": "card.power"}]},
    "high": {"fields": {"power": 14}, "actions": [{"action": "damage", "amount": "card.power"}]},
    "flip": {"actions": [{"action": "draw", "from": "deck", "into": "hand",
                          "then": [{"action": "damage", "to": "enemies", "amount": "card.power"}]}]},
    "peek": {"actions": [{"action": "ask", "inputs": {"one": {"kind": "cards", "cards": {"from": "deck", "top": 2}}},
      "then": [{"action": "move_card", "cards": "input.one", "into": "hand"}, {"action": "cast", "skill": "flip"}]}]},
    "guard": {"priority": 1, "target": "self", "actions": [{"action": "add_buff", "buff": "wall"}]}},
  "buffs": {
    "wall": {"shield": 100},
    "touchy": {"triggers": [{"on": "damage", "target": "self", "if": "chance(50%)",
                             "actions": [{"action": "damage", "to": "event.source", "amount": 6}]}]},
    "undying": {"triggers": [{"on": "death", "target": "self", "if": "chance(25%)",
                              "actions": [{"action": "revive", "to": "self", "amount": 1}]}]}}})json";

Scenario odds_of(const Fighter& hero, const Fighter& foe = {}) {
  return Scenario{kOddsRules}.party("hero", hero).enemy("foe", foe);
}

Embedded asking(const Scenario& fight) { return Embedded{commanded(fight.request(), {"party", "enemy"})}; }

Reply preview(const Embedded& battle, const std::string& command) {
  return call(riposte_preview, battle.handle(), command.c_str());
}

std::string use(std::string_view skill) {
  return fmt::format(R"({{"turn": 1, "unit": "hero", "skill": "{}"}})", skill);
}

/// "ID hit H dies D hp MIN MEAN MAX" for each unit of an exact forecast.
Lines exact_odds(const Embedded& battle, const std::string& command) {
  const Json forecast = Json::parse(preview(battle, command).ok());
  REQUIRE(text_at(forecast, "exact") == "true");
  Lines lines;
  for (const Json& unit : forecast.at("units").children()) {
    const auto at = [&](std::string_view path) { return text_at(unit, path); };
    lines.push_back(fmt::format("{} hit {} dies {} hp {} {} {}", at("id"), at("hit"), at("dies"), at("hp_change/min"),
                                at("hp_change/mean"), at("hp_change/max")));
  }
  return lines;
}

double number_at(const Json& json, std::string_view path) { return std::stod(text_at(json, path)); }

TEST_CASE("a forecast has the odds that are worked out by hand") {
  // It kills on a double of 8, 9 or 10: 0.8 * 0.25 * 0.3. The doubles take 2 + 4 + ... + 14 + 3 * 15 = 101 of its HP.
  CHECK(preview(asking(odds_of({.skills = {"swing"}}, {.hp = 15})), use("swing")).ok() ==
        R"({"exact":true,"units":[{"id":"foe","hit":0.8,"dies":0.06,"hp_change":{"min":-15,"mean":-5.32,"max":0}}]})");
  CHECK(exact_odds(asking(odds_of({.skills = {"volley"}}).enemy("imp", {.hp = 4})), use("volley")) ==
        Lines{"foe hit 0.5 dies 0 hp -10 -5 0", "imp hit 0.5 dies 0.5 hp -4 -2 0"});
  CHECK(exact_odds(asking(odds_of({.skills = {"gamble"}}, {.hp = 40})), use("gamble")) ==
        Lines{"foe hit 1 dies 0.25 hp -40 -7 4"});
}

TEST_CASE("a forecast includes reactions, and no later turn") {
  CHECK(exact_odds(asking(odds_of({.hp = 5, .skills = {"swing"}}, {.skills = {"hit"}, .passives = {"touchy"}})),
                   use("swing")) == Lines{"hero hit 0 dies 0.4 hp -5 -2 0", "foe hit 0.8 dies 0 hp -20 -5.5 0"});
  CHECK(exact_odds(asking(odds_of({.skills = {"hit"}}, {.hp = 9, .passives = {"undying"}})), use("hit")) ==
        Lines{"foe hit 1 dies 0.75 hp -9 -8.75 -8"});
}

TEST_CASE("with too many outcomes a forecast is sampled, and its intervals hold the true odds") {
  const Json forecast = preview(asking(odds_of({.skills = {"hail"}})), use("hail")).json();
  CHECK(text_at(forecast, "exact") == "false");
  CHECK(whole_at(forecast, "samples") == limits::kForecastPlays);
  for (const auto& [key, truth, widest] : {std::tuple{"hit", 0.5, 0.04}, {"dies", 0.0, 0.002}, {"mean", -21.0, 1.5}}) {
    CAPTURE(key);
    const Json& interval = forecast.find_pointer("/units/0/intervals")->at(key);
    CHECK(number_at(interval, "low") <= truth);
    CHECK(number_at(interval, "high") >= truth);
    CHECK(number_at(interval, "high") - number_at(interval, "low") < widest);
  }
}

Fighter with_deck(int lows, int highs) {
  return {.skills = {"flip", "peek", "swing"},
          .more = fmt::format(
              R"({{"cards": {{"deck": [{{"skill": "low", "count": {}}}, {{"skill": "high", "count": {}}}]}}}})", lows,
              highs)};
}

TEST_CASE("a forecast sees neither the dice to come nor the order of a hidden pile") {
  std::map<std::string, int> real_damage;
  const std::string sampled = preview(asking(odds_of(with_deck(15, 5))), use("flip")).ok();
  for (int seed = 1; seed <= 8; ++seed) {
    const Embedded small = asking(odds_of(with_deck(3, 1)).seed(seed));
    CHECK(exact_odds(small, use("flip")) == Lines{"foe hit 1 dies 0 hp -14 -5 -2"});
    small.play(use("flip"));
    ++real_damage[small.log({"damage"}).front()];
  }
  CHECK(real_damage.size() == 2);
  const Embedded large = asking(odds_of(with_deck(15, 5)).seed(2));
  CHECK(preview(large, use("flip")).ok() == sampled);
  CHECK(std::abs(number_at(Json::parse(sampled), "units/0/hp_change/mean") + 5) < 0.3);
  // A command that leaves the pile alone is still exact.
  CHECK(exact_odds(large, use("swing")) == Lines{"foe hit 0.8 dies 0 hp -20 -5.5 0"});
}

TEST_CASE("a forecast knows the cards that its choice shows") {
  std::map<std::string, int> seen;
  for (int seed = 1; seed <= 24; ++seed) {
    const Embedded battle = asking(odds_of(with_deck(2, 2)).seed(seed));
    battle.play(use("peek"));
    const Json shown = *Json::parse(battle.options()).find_pointer("/0/options/0/inputs/0/cards");
    const std::string command =
        fmt::format(R"({{"turn": 2, "unit": "hero", "inputs": {{"one": {}}}}})", text_at(shown, "0/card"));
    const std::string left = text_at(shown, "1/skill");
    ++seen[left];
    CHECK(exact_odds(battle, command) ==
          Lines{fmt::format("foe hit 1 dies 0 hp {0} {0} {0}", left == "low" ? -2 : -14)});
  }
  CHECK(seen.size() == 2);
}

TEST_CASE("a declaration is forecast as far as its act, whatever the other side has declared") {
  for (const std::string_view declared : {"guard", "hit"}) {
    const Embedded battle = asking(odds_of({.skills = {"hit"}}, {.speed = 20, .skills = {"hit", "guard"}})
                                       .set("/ruleset/battle/choices", R"("round_start")"));
    battle.play(fmt::format(R"({{"turn": 2, "unit": "foe", "skill": "{}"}})", declared));
    CHECK(exact_odds(battle, use("hit")) ==
          Lines{"hero hit 0 dies 0 hp -10 -10 -10", "foe hit 1 dies 0 hp -10 -10 -10"});
  }
}

TEST_CASE("a forecast changes nothing, and refuses what a command would be refused for") {
  const Scenario fight = odds_of(with_deck(3, 1), {.skills = {"swing"}}).rounds(3);
  const Embedded battle = asking(fight);
  const Embedded twin = asking(fight);
  for (const std::string_view skill : {"flip", "peek", "swing"}) preview(battle, use(skill)).ok();
  CHECK(preview(battle, use("hail")).reason() == "unknown_skill");
  CHECK(preview(battle, R"({"turn": 2, "unit": "hero", "skill": "swing"})").status == RIPOSTE_STALE);
  CHECK(preview(battle, R"({"side": "party", "surrender": true})").reason() == "no_choice");
  CHECK(battle.save() + battle.options() == twin.save() + twin.options());
  battle.play_out();
  twin.play_out();
  CHECK(battle.digest() == twin.digest());
  CHECK(preview(battle, use("swing")).reason() == "battle_over");
}

struct RealPlays {
  static constexpr int kCount = 300;

  double deaths = 0;
  std::vector<double> changes;
};

/// By unit, after the command's step on real dice.
std::map<std::string, RealPlays> play_for_real(Battle& battle, const Command& command) {
  const UnitNames names = unit_names(battle);
  std::map<std::string, RealPlays> plays;
  Battle again;
  for (int i = 0; i < RealPlays::kCount; ++i) {
    again.fork_from(battle);
    again.dice = Dice{1'000'000U + i};
    REQUIRE(!answer_question(again, names, again.questions.open.front(), command, Game::Source::kPlayer));
    again.questions.commanded = {};
    run_one_step(again);
    for (const UnitId id : battle.unit_ids()) {
      RealPlays& unit = plays[names[id]];
      unit.deaths += int{battle.units[id].alive() && !again.units[id].alive()};
      unit.changes.push_back(static_cast<double>((again.units[id].hp.value - battle.units[id].hp.value).micros) / 1e6);
    }
  }
  return plays;
}

/// By Hoeffding's inequality, a mean strays this far, in units of its range, once in 100,000 times.
void check_against(const Json& unit, const RealPlays& real, bool is_exact) {
  const double margin = std::sqrt(6.1 / RealPlays::kCount) + (is_exact ? 0 : 0.04);
  const auto [least, most] = std::ranges::minmax(real.changes);
  const double min = number_at(unit, "hp_change/min");
  const double max = number_at(unit, "hp_change/max");
  if (is_exact) CHECK((min <= least + 1e-6 && max >= most - 1e-6));
  double mean = 0;
  for (const double change : real.changes) mean += change / RealPlays::kCount;
  CHECK(std::abs(number_at(unit, "hp_change/mean") - mean) <= margin * (max - min) + 1e-6 * (1 + std::abs(mean)));
  CHECK(std::abs(number_at(unit, "dies") - real.deaths / RealPlays::kCount) <= margin);
}

TEST_CASE("forecasts agree with many real plays, under random rules") {
  int uncertain = 0;
  for (int number = 1; number <= battles_to_try() / 3 || (uncertain < 20 && number <= 300); ++number) {
    CAPTURE(number);
    Game game{read_random(commanded(random_request(number), {"party"})), static_cast<std::uint64_t>(number)};
    Battle& battle = game.battle();
    for (int turn = 0; turn < 3 && !game.over(); ++turn) {
      const Game::Due due = game.due().front();
      const Command command{.kind = Command::Kind::kAutoChoice, .turn = due.turn, .unit = due.unit};
      // A real play has the one true order of a pile, and waits for the other declarations.
      if (battle.cards.all.empty() && battle.questions.open.front().kind != Question::Kind::kDeclare &&
          battle.questions.open.size() == 1) {
        JsonWriter out;
        REQUIRE(!write_forecast(out, game, command));
        const Json forecast = Json::parse(out.take());
        INFO(forecast.dump());
        std::map<std::string, RealPlays> real = play_for_real(battle, command);
        const bool is_exact = text_at(forecast, "exact") == "true";
        for (const Json& unit : forecast.at("units").children()) {
          check_against(unit, real.extract(unit.at("id").text()).mapped(), is_exact);
          uncertain += int{text_at(unit, "hp_change/min") != text_at(unit, "hp_change/max")};
        }
        for (const auto& [id, untouched] : real)
          CHECK((!is_exact || std::ranges::count(untouched.changes, 0) == RealPlays::kCount));
      }
      REQUIRE(!game.play(command));
    }
  }
  CHECK(uncertain >= 20);
}

}  // namespace
}  // namespace riposte::test
