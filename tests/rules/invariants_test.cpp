#include "resolver/scheduler/invariants.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "resolver/api/game.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Game game_in_mid_fight() {
  Scenario fight;
  fight.rounds(3).party("a", {.skills = {"hit"}}).enemy("b", {.passives = {"counter"}});
  return {read_request(fight.set("/party/control", R"("commands")").set("/encounter/grid", R"(["P.E"])").request()), 1};
}

TEST_CASE("a battle that has been tampered with names the promise that it breaks") {
  Game game = game_in_mid_fight();
  const auto broken_by = [&](const auto& tamper) {
    Battle battle = game.battle();
    tamper(battle);
    return std::string{broken_invariant(battle)};
  };

  CHECK(broken_by([](Battle& /*battle*/) {}).empty());
  CHECK(broken_by([](Battle& battle) { battle.units.back().hp.value = kZero; }) == Mentions{"while it has HP"});
  CHECK(broken_by([](Battle& battle) { battle.units.back().listens = {}; }) == Mentions{"sums over its buffs"});
  CHECK(broken_by([](Battle& battle) { battle.cache.listens = {}; }) == Mentions{"listens for all"});
  CHECK(broken_by([](Battle& battle) { battle.instances.back().gone = true; }) == Mentions{"in force"});
  CHECK(broken_by([](Battle& battle) { ++battle.sides[0].fighters; }) == Mentions{"lists and counts"});
  CHECK(broken_by([](Battle& battle) { battle.vacate(UnitId{}); }) == Mentions{"its cell"});
  CHECK(broken_by([](Battle& battle) { battle.stack.idle = false; }) == Mentions{"stack is empty"});
}

#ifndef NDEBUG
TEST_CASE("in a build with assertions, the engine stops at a broken promise") {
  Game game = game_in_mid_fight();
  ++game.battle().sides[0].fighters;
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGABRT, SIG_DFL);
    close(STDERR_FILENO);
    game.play({.kind = Command::Kind::kHandOver, .side = Side::kParty});
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT));
}
#endif

}  // namespace
}  // namespace riposte::test
