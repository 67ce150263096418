#include "resolver/api/game.hpp"
#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/scheduler/queue.hpp"
#include "resolver/scheduler/rerun.hpp"
#include "tests/support/heavy_requests.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

std::int64_t work_done_by(const Json& document) {
  const Request request = read_request(document);
  Battle battle = new_battle(*request.setup, Dice{1});
  run(battle);
  return battle.work_done();
}

Scenario crowd(std::string_view ruleset, int a_side, const Fighter& fighter) {
  Scenario fight{ruleset};
  for (int i = 0; i < a_side; ++i)
    fight.party("p" + std::to_string(i), fighter).enemy("e" + std::to_string(i), fighter);
  return fight;
}

std::string event_text(const Result& result, Seq seq) {
  JsonWriter out;
  write_event(out, result.log, seq);
  return out.take();
}

TEST_CASE("a formula counts its terms, whichever branch it takes, and a loop its body for each unit") {
  const auto work_of_formula = [](std::string_view formula) {
    return work_done_by(damage_by(formula).enemy("c").enemy("d").request());
  };
  const std::int64_t one_term = work_of_formula("self.level");

  CHECK(one_term - work_of_formula("1") == work::kSmall + 2);
  CHECK(work_of_formula("self.level + self.level") - one_term == 2);
  CHECK(work_of_formula("self.level > 0 ? 1 : sqrt(self.hp)") == work_of_formula("self.level < 0 ? 1 : sqrt(self.hp)"));
  CHECK(work_of_formula("count(all)") == one_term);
  CHECK(work_of_formula("sum(enemies, each.level)") - one_term == 3L * 4);
  CHECK(work_of_formula("sum(all, each.level)") - one_term == 4L * 4);
}

TEST_CASE("an attribute that follows the battle counts at every read, and any other does not") {
  const auto work_of_a_second_read = [](const std::string& derived) {
    const std::string rules = R"({"attributes": {"atk": {"derived": ")" + derived + R"("}}})";
    return work_done_by(damage_by("min(self.atk, self.atk)", rules).request()) -
           work_done_by(damage_by("min(self.atk, self.level)", rules).request());
  };

  CHECK(work_of_a_second_read("self.level * 2") == 0);
  CHECK(work_of_a_second_read("self.hp / 10") > 0);
}

TEST_CASE("work is the same with nothing cached, with options listed again and again, and in a rerun") {
  for (int seed = 0; seed < battles_to_try() / 3; ++seed) {
    const Json document = random_request(seed);
    INFO("seed " << seed << " of " << document.dump());
    Request request = read_random(document);
    if (resolve(request, 1).reason == "work_limit") continue;
    request.control = {Control::kCommands, Control::kCommands};
    const auto play_out = [&](const auto& meddle) {
      Game game{request, 1};
      while (!game.over()) {
        meddle(game);
        const Game::Due due = game.due().front();
        game.play({.kind = Command::Kind::kAutoChoice, .turn = due.turn, .unit = due.unit});
      }
      return std::pair{game.battle().work_done(), game.result().digest};
    };
    const auto undisturbed = play_out([](Game& /*game*/) {});

    REQUIRE(play_out([](Game& game) {
              Caches& cache = game.battle().cache;
              std::ranges::fill(cache.quantities, Caches::kUnknown);
              cache.live_quantities.clear();
              cache.knows_order = false;
            }) == undisturbed);
    REQUIRE(play_out([](Game& game) {
              JsonWriter out;
              game.write_waiting(out);
            }) == undisturbed);
    REQUIRE(Rerunner{*request.setup}.run(1).work_done() == work_done_by(document));
  }
}

TEST_CASE("wherever the work runs out, the log is the start of the whole one, and then a draw") {
  for (int seed = 0; seed < battles_to_try() / 3; ++seed) {
    const Json document = random_request(seed);
    Request request = read_random(document);
    const Result whole = resolve(request, 1);
    if (whole.reason == "work_limit") continue;
    const std::int64_t needed = work_done_by(document);
    for (const int hundredths : {0, 3, 20 + seed % 70, 99}) {
      request.bounds.work = needed * hundredths / 100;
      INFO("with " << request.bounds.work << " of work for " << document.dump());
      const Result cut = resolve(request, 1);
      REQUIRE(cut.outcome + " by " + cut.reason == "draw by work_limit");
      REQUIRE(cut.log.views_of(cut.log.events.front()).size() == request.setup->entrants.size());
      const auto last = static_cast<Seq>(cut.log.events.size() - 2);
      if (last > 0) REQUIRE(event_text(cut, last) == event_text(whole, last));
    }
    request.bounds.work = needed;
    REQUIRE(resolve(request, 1).digest == whole.digest);
  }
}

TEST_CASE("work that logs nothing ends a battle, under any revision") {
  const std::string engine = GENERATE(as<std::string>{}, "1", "2");
  Scenario fight = crowd(R"json({"skills": {"spin": {"actions": [{"action": "damage", "amount": 0, "hits": 1000,
    "if": "self.hp > 0 ? 0 : ROOTS"}]}}})json",
                         1, {.skills = {"spin"}});
  fight.set("/ruleset/formulas/ROOTS", '"' + repeated("sqrt(self.hp) + ", 200) + "1\"");

  CHECK(fight.rounds(10'000).set("/engine", engine).ending() == "draw by work_limit in round 24");
}

TEST_CASE("fifty a side, each with an aura that counts its team, fight to the round limit") {
  Scenario fight = crowd(R"json({
    "buffs": {"numbers": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": "count(team)"}]}}})json",
                         50, {.hp = 10'000, .skills = {"hit"}, .passives = {"numbers"}});
  const Result result = resolve(read_request(fight.rounds(100).request()), 1);

  CHECK(result.reason == "round_limit");
  CHECK(result.units.front().state.max_hp == Fixed::from_whole(10'000 + 46 * 46));
}

// Without optimisation it takes a minute.
#ifdef NDEBUG
TEST_CASE("the benchmark's armies, at 256 a side, fight to the end") {
  CHECK(resolve(read_request(armies(256, 114)), 1).reason == "defeat");
}
#endif

TEST_CASE("a maximum follows each thing that its formula reads") {
  const auto [formula, action] = GENERATE(table<std::string, std::string>({
      {"self.hp < 100", R"({"action": "damage", "to": "self", "amount": 1})"},
      {"self.mana < 5", R"({"action": "resource", "to": "self", "resource": "mana", "amount": -1})"},
      {"self.souls", R"({"action": "set_variable", "to": "self", "variable": "souls", "amount": 1})"},
      {"has_buff(self, 'mark')", R"({"action": "add_buff", "to": "self", "buff": "mark"})"},
      {"self.row > 1", R"({"action": "reposition", "to": "self", "row": 2})"},
      {"self.x > 0", R"({"action": "teleport", "to": "self", "at": [1, 0]})"},
      {"count(enemies) < 2", R"({"action": "damage", "amount": 100})"},
      {"round > 1", R"({"action": "cue", "name": "nothing"})"},
  }));
  Scenario fight{R"({"variables": {"souls": {}}, "resources": {"mana": {"max": 5}}})"};
  fight.set("/ruleset/resources/fury/max", '"' + formula + '"')
      .set("/ruleset/skills/probe/actions", "[" + action + "]");
  fight.set("/encounter/grid", R"(["P..EE"])").rounds(2).party("a", {.skills = {"probe"}}).enemy("b").enemy("c");

  INFO(formula);
  CHECK(fight.fields("resource_max_changed", {"target", "max"}).at(0) == "a 1");
}

TEST_CASE("a score rule that reads only units is worked out once for each source") {
  Scenario fight = crowd("{}", 20, {.hp = 1'000, .skills = {"hit"}});
  fight.rounds(3).set("/ruleset/battle/score", R"json([{"on": "damage", "points": "sum(all, each.level)"}])json");
  Request request = read_request(fight.request());
  // Enough for two loops for each unit, and not for the three that it would take.
  request.bounds.spoils_work = 2L * 40 * 40 * 4;

  CHECK(resolve(request, 1).spoils == R"({"score":{"party":2400,"enemy":2400}})");
}

TEST_CASE("what is past the limit on the work of score and rewards is named, and the battle stands") {
  Scenario fight{R"({"battle": {"score": [{"on": "death", "points": 5}]},
                     "loot": {"hoard": {"rolls": 1000, "entries": [{"item": "coin"}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 1, .more = R"({"loot": "hoard"})"});
  Request request = read_request(fight.request());
  const Result whole = resolve(request, 1);
  request.bounds.spoils_work = 1'000;
  const Result cut = resolve(request, 1);

  CHECK(Json::parse(whole.spoils).find("past_work_limit") == nullptr);
  CHECK(cut.spoils == R"({"score":{"party":5,"enemy":0},"past_work_limit":["rewards","survivors"]})");
  CHECK(cut.digest == whole.digest);
}

TEST_CASE("cut_short ends a battle of revision 1 at that length, and is refused under any other",
          "[replays_to_stored_length]") {
  Scenario fight = crowd("{}", 1, {.skills = {"hit"}});
  fight.rounds(5).set("/cut_short", R"({"events": 6, "rounds": 1})");
  CHECK(fight.refusal() == Mentions{"/cut_short", "revision 1"});

  CHECK(fight.set("/engine", "1").ending() == "draw by work_limit in round 1");
  CHECK(fight.result().at("events").children().size() == 6);
  CHECK(fight.set("/cut_short/events", "2").result().at("events").children().size() == 2);
}

}  // namespace
}  // namespace riposte::test
