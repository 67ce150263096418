// A client's share of the rules: it plays as the whole does, and has nothing else.
#include <filesystem>
#include <random>

#include "resolver/api/resolve.hpp"
#include "resolver/api/rules_share.hpp"
#include "resolver/api/verify.hpp"
#include "tests/playing/library.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_request.hpp"

namespace riposte::test {
namespace {

Json with_its_share(Json request) {
  request.set("ruleset", Json::parse(share_of_rules(read_ruleset(request.at("ruleset")), request)->text));
  return request;
}

/// It is of a battle that has been played, and so of one revision.
bool is_recorded(const Json& request) {
  return request.find("commands") != nullptr || request.find("cut_short") != nullptr;
}

/// Under both revisions. A battle that ends at the limit on work may end elsewhere, and is let off if it
/// `may_run_away`.
void check_same_digests(Json request, std::uint64_t seeds, bool may_run_away = false) {
  for (const int engine : {kFirstRevision, kEngineRevision}) {
    if (engine != kFirstRevision && is_recorded(request)) return;
    if (request.find("commands") == nullptr) request.set("engine", Json::number(engine));
    const auto read = [&](const Json& document) {
      return may_run_away ? read_random(document) : read_request(document);
    };
    const Request whole = read(request);
    const Request share = read(with_its_share(request));
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      CAPTURE(engine, seed);
      const Result expected = resolve(whole, seed);
      if (may_run_away && expected.reason == "work_limit") continue;
      REQUIRE(resolve(share, seed).digest == expected.digest);
    }
  }
}

/// A client plays the party under its share, and the server verifies that under the whole.
void check_claim_holds(Json request, int seed) {
  request.set("seed", Json::number(seed));
  request = commanded(request, {"party"});
  const Embedded client{with_its_share(request)};
  std::mt19937_64 dice(seed);
  for (int choices = 0; choices < 20 && client.waiting(); ++choices) {
    const Json open = Json::parse(client.options());
    const Json& question = open.children().front();
    const auto options = question.at("options").children();
    // It may be refused, which changes nothing.
    client.command(command_for(question, options[dice() % options.size()]).dump());
  }
  if (client.waiting()) client.play(R"({"auto": true, "side": "party"})");
  Faults faults;
  const Claim claim = read_claim(Input{client.claim(), faults});
  faults.throw_if_any();
  REQUIRE(verify(read_request(request), seed, claim).first_difference.empty());
}

/// Fewer units reach less of the rules.
Json with_first_units_only(Json request) {
  for (const char* units : {"/party/units", "/enemy/units"}) {
    Json& list = *request.find_pointer(units);
    Json first = list.take_children().front();
    first.erase("bench");
    list.push_back(std::move(first));
  }
  return request;
}

TEST_CASE("every example plays to the same digest under its share, and a claim from it holds") {
  int examples = 0;
  for (const auto& folder : std::filesystem::directory_iterator{project_path("examples")}) {
    if (!exists(folder.path() / "battle.json") || !exists(folder.path() / "rules.json")) continue;
    CAPTURE(folder.path());
    const Json request = example_battle(folder.path().filename().string());
    check_same_digests(request, 2);
    check_claim_holds(request, ++examples);
  }
  CHECK(examples >= 6);
}

TEST_CASE("every archived request plays to the same digest under its share") {
  int requests = 0;
  for (const auto& file : std::filesystem::directory_iterator{project_path("tests/archive/requests")}) {
    CAPTURE(file.path());
    const Json request = Json::parse(project_file("tests/archive/requests/" + file.path().filename().string()));
    check_same_digests(request, 1);
    if (!is_recorded(request)) check_claim_holds(request, 1);
    ++requests;
  }
  CHECK(requests >= 40);
}

TEST_CASE("random rules play to the same digest under their share") {
  int smaller = 0;
  for (int number = 1; number <= battles_to_try(); ++number) {
    const Json request = number % 3 == 0 ? random_request(number) : with_first_units_only(random_request(number));
    CAPTURE(number, request.dump());
    check_same_digests(request, 1, true);
    if (number % 5 == 0) check_claim_holds(request, number);
    smaller += with_its_share(request).dump().size() < request.dump().size() ? 1 : 0;
  }
  CHECK(smaller > battles_to_try() / 2);
}

constexpr std::string_view kGameWithSecrets = R"json({
  "ruleset": {
    "format": 1,
    "battle": {"encounter": "secret_stage"},
    "constants": {"POWER": 7, "secret_luck": 3},
    "formulas": {"secret_formula": "secret_luck * 2"},
    "states": {"secret_state": {}},
    "damage_types": {"secret_type": []},
    "tables": {
      "might": {"rows": {"knight": 2, "secret_hero": 9, "1001": 4}, "default": 1},
      "against": {"rows": {"holy": {"undead": 2, "secret_tag": 5}, "secret_tag": {"undead": 3}}, "default": 1},
      "by_level": {"rows": [{"undead": 1, "secret_tag": 8}], "default": 1},
      "of_nobody": {"rows": {"secret_hero": [1, 2]}, "default": 1},
      "secret_table": {"rows": [1]}},
    "skills": {
      "strike": {"actions": [{"action": "damage", "amount":
        "POWER * might(self) * against(self, target) * by_level(1, target) * of_nobody(self, 1) + skill.pierce"}]},
      "raise": {"cooldown": 9, "if": "!has_buff(self, 'rumour') && skill.school != 'dark'",
        "target": "self", "actions": [{"action": "summon", "template": "bones"}]},
      "secret_skill": {"fields": {"pierce": 40, "school": "secret_school"}, "actions": [
        {"action": "damage", "type": "secret_type", "amount": "secret_formula + secret_table(1)"},
        {"action": "add_buff", "buff": "rumour"}]}},
    "buffs": {"rumour": {"description": "secret", "states": ["secret_state"]}},
    "items": {"secret_item": {}},
    "loot": {"purse": {"entries": [{"item": "secret_gem", "weight": "secret_luck"}]}, "secret_chest": {"entries": []}},
    "encounters": {"yard": {}, "secret_stage": {"waves": [{"units": [{"template": "secret_hero"}]}]}},
    "templates": {
      "body": {"attributes": {"max_hp": 60}, "skills": ["strike"]},
      "knight": {"extends": "body", "tags": ["knight", "holy", "1001"]},
      "bones": {"extends": "body", "tags": ["undead"]},
      "lich": {"extends": "bones", "skills": ["raise", "strike"], "loot": "purse"},
      "secret_hero": {"extends": "body", "tags": ["secret_tag"], "skills": ["secret_skill"], "equipment": ["secret_item"]}}},
  "encounter": "yard",
  "party": {"units": [{"id": "a", "template": "knight"}]},
  "enemy": {"units": [{"id": "b", "template": "lich"}]}})json";

TEST_CASE("a share has no unreleased hero, no loot and no row of a table about them") {
  const Json request = Json::parse(kGameWithSecrets);
  const Json share = with_its_share(request).at("ruleset");
  CAPTURE(share.dump());
  CHECK(share.dump().find("secret") == std::string::npos);
  CHECK(share.at("loot").dump() == R"({"purse":{"entries":[]}})");
  CHECK(share.at("buffs").dump() == R"({"rumour":{}})");
  CHECK(share.at("templates").children().size() == 4);
  check_same_digests(request, 1);
  CHECK(with_its_share(with_its_share(request)).at("ruleset").dump() == share.dump());
}

TEST_CASE("maxima that change together are logged in the same order, though a buff out of reach decides it") {
  check_same_digests(Json::parse(R"json({
    "ruleset": {
      "format": 1,
      "attributes": {"might": {"default": 5}, "max_hp": {"derived": "self.might * 10"}},
      "resources": {"mana": {"max": "self.might"}},
      "skills": {"flex": {"target": "self", "actions": [{"action": "add_buff", "buff": "strong"}]}},
      "buffs": {"strong": {"modifiers": [{"attribute": "might", "add": 1}]},
                "mana_flesh": {"modifiers": [{"attribute": "max_hp", "add": "self.mana"}]}},
      "battle": {"max_rounds": 1}},
    "party": {"units": [{"id": "a", "skills": ["flex"]}]},
    "enemy": {"units": [{"id": "b"}]}})json"),
                     1);
}

}  // namespace
}  // namespace riposte::test
