#include "resolver/api/verify.hpp"

#include <fmt/format.h>

#include "resolver/api/resolve.hpp"
#include "tests/playing/library.hpp"

namespace riposte::test {
namespace {

/// Three hits kill the rat, or a bash and a hit.
Scenario rat_hunt() {
  Scenario fight{R"({"skills": {"bash": {"cooldown": 3, "actions": [{"action": "damage", "amount": 20}]}}})"};
  fight.rounds(9).party("hero", {.skills = {"hit", "bash"}}).enemy("rat", {.hp = 30, .skills = {"hit"}});
  return fight.set("/party/control", R"("client")");
}

struct Checked {
  Json request = rat_hunt().request();
  Json claim;

  Checked() {
    const Embedded battle{request};
    battle.play_out();
    claim = battle.claim();
  }

  Checked& with(std::string_view pointer, std::string_view json) {
    claim.find_pointer(pointer)->assign(Json::parse(json));
    return *this;
  }
  Checked& without(std::string_view key) {
    claim.find_pointer("/claimed")->erase(key);
    return *this;
  }

  Verification verified() const {
    Faults faults;
    const Claim read = read_claim(Input{claim, faults});
    faults.throw_if_any();
    return verify(read_request(request), 1, read);
  }

  /// Its kind, and then these fields.
  std::string difference(Words fields = {}) const {
    const std::string first = verified().first_difference;
    if (first.empty()) return "none";
    const Json json = Json::parse(first);
    std::string text = text_at(json, "kind");
    for (const std::string_view field : fields) text += " " + text_at(json, field);
    return text;
  }
};

TEST_CASE("an honest claim holds, with or without its optional parts") {
  CHECK(Checked{}.difference() == "none");
  CHECK(Checked{}.without("attributes").without("round_digests").difference() == "none");
}

TEST_CASE("a starting attribute that differs comes before all else") {
  Checked forged;
  forged.with("/claimed/attributes/hero/max_hp", "999").with("/commands/0/skill", R"("nuke")");
  CHECK(forged.difference({"unit", "attribute", "claimed", "actual"}) == "attribute hero max_hp 999 100");
  CHECK(Checked{}.with("/claimed/attributes", R"({"ghost": {"speed": 1}})").difference({"unit"}) == "attribute ghost");
}

TEST_CASE("an illegal command is named, with the reason") {
  CHECK(Checked{}.with("/commands/1/skill", R"("nuke")").difference({"command", "pointer", "reason"}) ==
        "illegal_command 1 /commands/1/skill unknown_skill");
  CHECK(Checked{}.with("/commands/2/turn", "7").difference({"command", "reason"}) == "illegal_command 2 stale_turn");
}

TEST_CASE("commands may run out, or outlast the battle") {
  CHECK(Checked{}.with("/commands", R"([{"turn": 1, "unit": "hero", "skill": "hit"}])").difference({"turn", "unit"}) ==
        "too_few_commands 2 hero");
  Checked longer;
  longer.claim.find_pointer("/commands")->push_back(Json::parse(R"({"turn": 4, "unit": "hero", "skill": "hit"})"));
  CHECK(longer.difference({"command"}) == "too_many_commands 3");
}

TEST_CASE("another legal command shows in its round's digest or, without those, later") {
  CHECK(Checked{}.with("/commands/1/skill", R"("bash")").difference({"round"}) == "round_digest 2");
  CHECK(Checked{}.with("/commands/1/skill", R"("bash")").without("round_digests").difference() == "too_many_commands");
  CHECK(Checked{}.with("/commands/2/skill", R"("bash")").without("round_digests").difference() == "digest");
}

TEST_CASE("a round that went wrong comes before a later illegal command, and not before an earlier one") {
  CHECK(Checked{}.with("/claimed/round_digests/0", R"("0")").with("/commands/1/turn", "9").difference() ==
        "round_digest");
  CHECK(Checked{}.with("/claimed/round_digests/2", R"("0")").with("/commands/1/turn", "9").difference() ==
        "illegal_command");
}

TEST_CASE("the outcome comes before the digest") {
  Checked forged;
  CHECK(forged.with("/claimed/digest", R"("0")").difference({"claimed"}) == "digest 0");
  CHECK(forged.with("/claimed/outcome", R"("enemy")").difference({"claimed", "actual"}) == "outcome enemy party");
}

TEST_CASE("a false claim forfeits, and its commands give that result again") {
  const auto [pointer, value] = GENERATE(table<const char*, const char*>(
      {{"/commands/1/skill", R"("nuke")"}, {"/commands", "[]"}, {"/claimed/digest", R"("forged")"}}));
  Checked forged;
  const Verification verification = forged.with(pointer, value).verified();
  Request request = read_request(forged.request);
  request.commands = verification.commands;
  CHECK(verification.result.outcome == "enemy");
  CHECK(verification.result.reason == "invalid_claim");
  CHECK(resolve(request, 1).digest == verification.result.digest);
}

TEST_CASE("a client can't make its opponent forfeit") {
  CHECK_THROWS_AS(Checked{}.with("/commands/0", R"({"side": "enemy", "invalid_claim": true})").verified(),
                  InvalidInput);
  CHECK_THROWS_AS(Checked{}.with("/commands/0", R"({"side": "enemy", "timeout": true})").verified(), InvalidInput);
}

Scenario hunted() {
  return rat_hunt().set(
      "/commands", R"([{"turn": 1, "unit": "hero", "skill": "bash"}, {"turn": 2, "unit": "hero", "skill": "hit"}])");
}

/// The rounds that it took, and then each command that was not played as given.
Lines reenacted(const Scenario& fight) {
  const Reenactment again = reenact(read_request(fight.request()), 1);
  Lines lines{fmt::format("{} rounds", again.result.rounds)};
  for (const CommandFate& fate : again.fates) lines.push_back(fmt::format("{} {}", fate.index, fate.reason));
  return lines;
}

TEST_CASE("under the same rules a reenactment is the battle itself") {
  CHECK(reenacted(hunted()) == Lines{"2 rounds"});
  CHECK(reenact(read_request(hunted().request()), 1).result.digest == hunted().result().at("digest").text());
}

TEST_CASE("under other rules a command may be illegal or unused, and a unit goes on by itself") {
  CHECK(reenacted(hunted().set("/ruleset/skills/bash/start_cooldown", "1")) == Lines{"3 rounds", "0 cooldown"});
  CHECK(reenacted(hunted().set("/ruleset/skills/bash/actions", R"([{"action": "damage", "amount": 30}])")) ==
        Lines{"1 rounds", "1 unused"});
  CHECK(reenacted(hunted().set("/ruleset/skills/bash/actions", R"([{"action": "damage", "amount": 1}])")) ==
        Lines{"4 rounds"});
}

TEST_CASE("a declaration that came before its side's hand-over is reenacted") {
  Scenario fight = rat_hunt().party("squire", {.skills = {"hit", "bash"}});
  fight.set("/ruleset/battle/choices", R"("round_start")");
  fight.set("/commands", R"([{"turn": 2, "unit": "squire", "skill": "bash"}, {"side": "party", "auto": true}])");
  CHECK(reenacted(fight) == Lines{"1 rounds"});
}

TEST_CASE("a surrender is reenacted where it was given") {
  Scenario fight{};
  fight.rounds(3).party("a", {.skills = {"hit"}}).enemy("b", {.skills = {"hit"}});
  fight.set("/party/control", R"("commands")").set("/enemy/control", R"("commands")");
  fight.set("/commands", R"([{"side": "party", "auto": true}, {"turn": 2, "unit": "b", "skill": "hit"},
                             {"side": "enemy", "surrender": true}])");
  CHECK(fight.ending() == "party by surrender in round 2");
  CHECK(reenact(read_request(fight.request()), 1).result.digest == fight.result().at("digest").text());
}

}  // namespace
}  // namespace riposte::test
