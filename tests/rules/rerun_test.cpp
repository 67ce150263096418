#include "resolver/scheduler/rerun.hpp"

#include "resolver/api/resolve.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Gives how many events the rerun left out.
std::size_t check_rerun_is_the_battle(const Json& document, std::uint64_t seed) {
  INFO("seed " << seed << " of " << document.dump());
  const Request request = read_request(document);
  const Result whole = resolve(request, seed);
  Rerunner rerunner{*request.setup};
  rerunner.run(seed + 1);
  const Battle& rerun = rerunner.run(seed);

  const auto happenings = [](const std::vector<Event>& events) {
    constexpr EventMask kMarks =
        mask_of(EventType::kRoundStart, EventType::kDeclare, EventType::kTurnEnd, EventType::kRoundEnd);
    std::vector<std::tuple<EventType, int, UnitId, UnitId, std::array<Symbol, 4>, std::array<Fixed, 4>>> found;
    for (const Event& event : events) {
      if (!kMarks.contains(event.type))
        found.emplace_back(event.type, event.round, event.source, event.target, event.names, event.numbers);
    }
    return found;
  };
  REQUIRE((happenings(rerun.sink.events) == happenings(whole.log.events)));
  return whole.log.events.size() - rerun.sink.events.size();
}

TEST_CASE("a rerun that leaves out unheard events is otherwise the same battle") {
  std::size_t left_out = 0;
  for (int seed = 0; seed < 60; ++seed) left_out += check_rerun_is_the_battle(random_request(seed), seed);
  CHECK(left_out > 0);
}

TEST_CASE("formulas that read places in the log get the same numbers in a rerun") {
  const std::string formula = GENERATE("event.seq", "event.cause", "sum(enemies.dead, each.died_at)");
  Scenario fight{R"({"buffs": {"echo": {"triggers": [{"on": "turn_start", "source": "self", "actions": [
    {"action": "damage", "to": "self", "amount": ")" +
                 formula + R"("}]}]}}})"};
  fight.rounds(5).party("a", {.hp = 900, .skills = {"hit"}, .passives = {"echo"}}).enemy("x", {.hp = 20}).enemy("y");
  check_rerun_is_the_battle(fight.request(), 1);
}

TEST_CASE("the events that a rerun leaves out count against the limit") {
  Scenario crowd;
  for (int i = 0; i < 50; ++i) crowd.party("a" + std::to_string(i)).enemy("b" + std::to_string(i));
  REQUIRE(resolve(read_request(crowd.rounds(1000).request()), 1).reason == "work_limit");
  CHECK(check_rerun_is_the_battle(crowd.request(), 1) > 0);
}

}  // namespace
}  // namespace riposte::test
