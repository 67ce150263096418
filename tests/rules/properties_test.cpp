#include <map>
#include <set>

#include "resolver/api/resolve.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/read/ruleset_reader.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/grid_checks.hpp"
#include "tests/support/log_reader.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// A cast by the dead is allowed only in a reaction, before the stack has emptied and the next queued step begun.
void check_the_dead_do_not_act(std::span<const Json> events) {
  std::set<std::string> dying;
  std::set<std::string> dead;
  for (const Json& event : events) {
    const std::string& type = event.at("type").text();
    if (type == "death") dying.insert(event.at("target").text());
    if (type == "revive") {
      dying.erase(event.at("target").text());
      dead.erase(event.at("target").text());
    }
    const bool is_act = type == "cast" && events[whole_at(event, "cause")].at("type").text() == "turn_start";
    if (is_act || type == "turn_start" || type == "turn_end" || type == "round_start" || type == "round_end") {
      dead.insert(dying.begin(), dying.end());
    }
    if ((type == "cast" || type == "trigger") && dead.contains(event.at("source").text())) FAIL(event.dump());
  }
}

/// The first skill that a unit uses in its turn is the one that it last showed, unless it has skipped, died or left.
void check_intents_are_kept(std::span<const Json> events) {
  std::map<std::string, std::string> shown;
  for (const Json& event : events.subspan(1)) {
    const std::string& type = event.at("type").text();
    const std::string unit = text_at(event, type == "death" ? "target" : "source");
    const std::string& cause = events[whole_at(event, "cause")].at("type").text();
    const bool is_act = (type == "cast" || type == "windup" || type == "fizzle") && event.find("depth") == nullptr &&
                        (cause == "turn_start" || cause == "decision");
    if (is_act && shown.contains(unit) && shown.at(unit) != text_at(event, "skill")) FAIL(event.dump());
    if (is_act || type == "intent" || type == "turn_end" || type == "death" || type == "leave") shown.erase(unit);
    if (type == "intent" && event.find("skill") != nullptr) shown[unit] = text_at(event, "skill");
  }
}

void check_causes_point_backwards(std::span<const Json> events) {
  REQUIRE(events.front().find("cause") == nullptr);
  for (std::int64_t seq = 1; seq < std::ssize(events); ++seq) {
    const Json& event = events[seq];
    const std::int64_t cause = whole_at(event, "cause");
    const bool in_order = whole_at(event, "seq") == seq && cause >= 0 && cause < seq &&
                          whole_at(event, "round") >= whole_at(events[seq - 1], "round");
    if (!in_order) FAIL(event.dump());
  }
}

/// A side with nobody standing may yet have a wave or a respawn to come.
void check_a_dungeon_s_ending(const Json& request, const Json& battle, const std::set<std::string>& standing) {
  const Json& encounter = request.at("encounter");
  const std::string outcome = text_at(battle, "outcome");
  const std::string reason = text_at(battle, "reason");
  REQUIRE((outcome == "party" || battle.at("rewards").at("loot").children().empty()));
  if (reason == "objective") {
    REQUIRE(encounter.find(outcome == "party" ? "victory" : "defeat") != nullptr);
  } else if (reason == "round_limit") {
    REQUIRE(outcome == "draw");
    REQUIRE(whole_at(battle, "rounds") == whole_at(request, "ruleset/battle/max_rounds"));
  } else {
    REQUIRE(standing.size() == standing.count(outcome));
  }
  if (outcome != "party" || reason == "objective") return;
  const Json* waves = encounter.find("waves");
  const auto is_wave = [](const Json& event) { return event.at("type").text() == "wave_start"; };
  REQUIRE(std::ranges::count_if(battle.at("events").children(), is_wave) ==
          (waves == nullptr ? 0 : std::ssize(waves->children())));
  REQUIRE(encounter.find("only_by_victory") == nullptr);
}

void check_the_ending(const Json& request, const Json& battle) {
  std::set<std::string> standing;
  for (const Json& unit : battle.at("units").children()) {
    if (whole_at(unit, "hp") > 0 && text_at(unit, "place") != "gone" && unit.find("owner") == nullptr)
      standing.insert(unit.at("side").text());
  }
  const Json& last = battle.at("events").children().back();
  REQUIRE(last.at("type").text() == "battle_end");
  REQUIRE(text_at(last, "outcome") == text_at(battle, "outcome"));
  // A rare ruleset runs away, as when copies of a buff set each other off.
  if (text_at(battle, "reason") == "work_limit") {
    REQUIRE(text_at(battle, "outcome") == "draw");
    REQUIRE(whole_at(last, "seq") > 1'000);
    return;
  }
  if (request.find("encounter") != nullptr) return check_a_dungeon_s_ending(request, battle, standing);
  REQUIRE(text_at(battle, "outcome") == (standing.size() == 1 ? *standing.begin() : "draw"));
  REQUIRE((text_at(battle, "reason") == "round_limit") == (standing.size() == 2));
}

TEST_CASE("battles under random rules end, keep their invariants, and are told in full by their logs") {
  std::set<std::string> types;
  // Some types are rare, and which seeds give them changes with the grammar.
  const auto lacks_types = [&](int seed) { return types.size() + 2 < event_specs().size() && seed < 2'000; };
  for (int seed = 0; seed < battles_to_try() || lacks_types(seed); ++seed) {
    Json request = random_request(seed, seed % 4 == 0 ? Pieces::kCore : Pieces::kAll);
    request.set("seed", Json::number(seed));
    const int engine = seed % 3 == 0 ? kFirstRevision : kEngineRevision;
    request.set("engine", Json::number(engine));
    INFO("for riposte resolve: " << request.dump());
    const Json battle = battle_json(resolve(read_random(request), seed));
    const auto events = battle.at("events").children();

    check_causes_point_backwards(events);
    check_the_dead_do_not_act(events);
    check_intents_are_kept(events);
    check_the_ending(request, battle);
    // The limit on work may stop an action before its event.
    if (text_at(battle, "reason") != "work_limit") check_the_log_tells_all(battle, LogReader::game_of(request));
    if (request.find_pointer("/encounter/grid") != nullptr) check_positions(request, events);
    for (const Json& event : events) types.insert(event.at("type").text());
  }
  // Otherwise the generator has fallen behind the engine. A `hit` is never logged, and only a game master adjusts.
  CHECK(types.insert("hit").second);
  CHECK(types.insert("adjusted").second);
  for (const EventSpec& spec : event_specs()) {
    CAPTURE(spec.name);
    CHECK(types.contains(std::string(spec.name)));
  }
}

TEST_CASE("a battle leaves nothing behind in the request that it came from") {
  for (int seed = 0; seed < 20; ++seed) {
    const Request used = read_request(random_request(seed));
    resolve(used, 1);
    REQUIRE(battle_text(resolve(used, 2)) == battle_text(resolve(read_request(random_request(seed)), 2)));
  }
}

TEST_CASE("the log reader notices a log that lies") {
  Scenario fight;
  Json battle = fight.party("a", {.skills = {"hit"}}).enemy("b").result();
  REQUIRE(text_at(battle, "events/4/type") == "damage");
  battle.find_pointer("/events/4/amount")->assign(Json::number(9));

  CHECK_THROWS_AS(check_the_log_tells_all(battle), std::runtime_error);
}

TEST_CASE("the log reader notices a card that is out of its place") {
  Scenario fight{R"({"piles": {"deck": {"visible_to": "all", "shuffled": true}}})"};
  Json battle = fight.party("a", {.more = R"({"cards": {"deck": ["hit", "hit"]}})"}).enemy("b").result();
  CHECK_NOTHROW(check_the_log_tells_all(battle));
  Json& order = *battle.find_pointer("/events/1/cards");
  order.assign(Json::parse(order.dump() == "[1,2]" ? "[2, 1]" : "[1, 2]"));

  CHECK_THROWS_AS(check_the_log_tells_all(battle), std::runtime_error);
}

TEST_CASE("the checks of positions notice a wall, terrain, a shared cell and a jump") {
  Scenario fight{R"({"battle": {"move": 2}, "skills": {"poke": {"range": 1}},
                     "terrains": {"wood": {"symbol": "f", "cost": 2}, "water": {"symbol": "~", "passable": false}}})"};
  fight.set("/encounter/grid", R"(["P...E", "f#...", "~...."])").party("a", {.skills = {"poke"}}).enemy("b");
  REQUIRE(text_at(fight.result(), "events/3/path") == "[[1,0],[2,0]]");
  const auto check_with = [&](std::string_view pointer, std::string_view json) {
    Json battle = fight.result();
    battle.find_pointer(pointer)->assign(Json::parse(json));
    check_positions(fight.request(), battle.at("events").children());
  };

  CHECK_NOTHROW(check_with("/events/3/path", "[[1, 0], [2, 0]]"));
  CHECK_THROWS_WITH(check_with("/events/3/path", "[[1, 0], [1, 1]]"), Catch::Matchers::StartsWith("a wall"));
  CHECK_THROWS_WITH(check_with("/events/3/path", "[[0, 1], [0, 2]]"), Catch::Matchers::StartsWith("impassable"));
  CHECK_THROWS_WITH(check_with("/events/3/path", "[[1, 0], [2, 0], [3, 0]]"),
                    Catch::Matchers::StartsWith("a walk that"));
  CHECK_THROWS_WITH(check_with("/events/3/path", "[[1, 0], [3, 0]]"), Catch::Matchers::StartsWith("a jump"));
  CHECK_THROWS_WITH(check_with("/events/0/units/1/at", "[0, 0]"), Catch::Matchers::StartsWith("a shared cell"));
}

TEST_CASE("a buff whose triggers are all said never to fire is silent in battle") {
  int silent_buffs = 0;
  for (int seed = 0; seed < battles_to_try() / 2; ++seed) {
    const Json request = random_request(seed);
    std::map<std::string, std::size_t> dead;
    for (const Fault& warning : ruleset_warnings(*read_ruleset(request.at("ruleset")))) {
      if (warning.detail.starts_with("this trigger can never fire"))
        ++dead[warning.pointer.substr(0, warning.pointer.rfind('/'))];
    }
    for (const auto& [triggers, count] : dead) {
      if (count < request.at("ruleset").find_pointer(triggers)->children().size()) continue;
      ++silent_buffs;
      const std::string buff = request.at("ruleset").find_pointer(triggers.substr(0, triggers.rfind('/')))->key();
      INFO(buff << " with seed " << seed << " of " << request.dump());
      REQUIRE_FALSE(shows(battle_json(resolve(read_random(request), seed)), {"type=trigger", "buff=" + buff}));
    }
  }
  CHECK(silent_buffs > 0);
}

}  // namespace
}  // namespace riposte::test
