#include "resolver/api/battle_result.hpp"
#include "resolver/api/resolve.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/queue.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// A side that takes commands stops a battle between steps.
void run_to_question(Battle& battle, int number) {
  battle.questions.commanded = {true, true};
  for (run(battle); !battle.over() && battle.questions.asked < number; run(battle)) {
    for (Question& question : battle.questions.open) question.answered = true;
  }
}

void run_to_the_end(Battle& battle) {
  battle.questions.commanded = {};
  run(battle);
}

/// The events in a battle's sink from `first` on, and how its units stand.
std::string story_of(Battle& battle, Seq first) {
  Log log{.details = battle.sink.details, .views = battle.sink.views};
  log.events.assign(battle.sink.events.begin() + (first - battle.sink.first), battle.sink.events.end());
  log.names = names_of(*battle.setup);
  log.unit_ids = unit_names(battle);
  JsonWriter out;
  write_events(out.begin_array(), log);
  for (const UnitId id : battle.unit_ids()) {
    write_unit_members(out.begin_object(), log, view_of(battle, id));
    out.end_object();
  }
  return out.end_array().take();
}

TEST_CASE("a fork in mid-fight plays on to the same end, and leaves the original alone") {
  int forks_in_mid_fight = 0;
  // One fork serves all, so that each finds what another battle left in its memory.
  Battle fork;
  for (int seed = 0; seed < 120; ++seed) {
    const Json document = random_request(seed);
    INFO("seed " << seed << " of " << document.dump());
    const Request request = read_random(document);
    const Result whole = resolve(request, seed);
    // Asking is work too, so it would end such a battle sooner.
    if (whole.reason == "work_limit") continue;
    Battle original = new_battle(*request.setup, Dice{static_cast<std::uint64_t>(seed)});
    run_to_question(original, 1 + seed % 9);
    if (original.over()) continue;
    ++forks_in_mid_fight;
    const Seq forked_at = original.next_seq;
    const std::string so_far = story_of(original, 0);

    fork.fork_from(original);
    // A skill that asks in its middle still needs the events of its step.
    REQUIRE(fork.sink.events.empty() == original.stack.idle);
    run_to_the_end(fork);
    REQUIRE(story_of(original, 0) == so_far);

    run_to_the_end(original);
    REQUIRE(story_of(fork, forked_at) == story_of(original, forked_at));
    const Result result = take_result(std::move(original));
    REQUIRE(result.digest == whole.digest);
  }
  CHECK(forks_in_mid_fight > 60);
}

TEST_CASE("plain turns give the log and the work of a battle that is taken a step at a time") {
  int plain_battles = 0;
  for (int seed = 0; seed < 4 * battles_to_try(); ++seed) {
    const Json document = random_request(seed / 2, seed % 2 == 0 ? Pieces::kCore : Pieces::kAll);
    const Request request = read_random(document);
    if (!request.setup->rules->has_plain_turns || request.setup->encounter() != nullptr) continue;
    INFO("seed " << seed << " of " << document.dump());
    ++plain_battles;
    Battle at_once = new_battle(*request.setup, Dice{static_cast<std::uint64_t>(seed)}, request.bounds);
    Battle by_steps = at_once;
    run(at_once);
    while (!by_steps.over()) run_one_step(by_steps);

    if (at_once.reason != word("work_limit")) REQUIRE(at_once.work_done() == by_steps.work_done());
    const Result expected = take_result(std::move(by_steps));
    const Result result = take_result(std::move(at_once));
    REQUIRE(result.digest == expected.digest);
  }
  CHECK(plain_battles > battles_to_try());
}

TEST_CASE("a fork from before the first step has the whole log") {
  const Request request = read_request(random_request(3));
  const Battle original = new_battle(*request.setup, Dice{7});
  Battle fork;
  fork.fork_from(original);
  run(fork);
  const Result result = take_result(std::move(fork));
  CHECK(result.digest == resolve(request, 7).digest);
}

TEST_CASE("a fork with other dice goes its own way") {
  Scenario duel{R"json({"skills": {"roll": {"actions": [{"action": "damage", "amount": "random(1, 1000)"}]}}})json"};
  duel.rounds(5).party("a", {.skills = {"roll"}}).enemy("b", {.hp = 9000});
  const Request request = read_request(duel.request());
  Battle original = new_battle(*request.setup, Dice{1});
  run_to_question(original, 2);
  Battle fork;
  fork.fork_from(original);
  fork.dice = Dice{2};
  run_to_the_end(fork);
  run_to_the_end(original);
  CHECK(fork.units.back().hp.value != original.units.back().hp.value);
}

}  // namespace
}  // namespace riposte::test
