#include <future>

#include "tests/playing/library.hpp"
#include "tests/support/examples.hpp"

namespace riposte::test {
namespace {

Json plain_duel() {
  Scenario fight;
  fight.rounds(3).party("a", {.skills = {"hit"}}).enemy("b", {.skills = {"hit"}});
  return commanded(fight.request(), {"party"});
}

constexpr const char* kFirstHit = R"({"turn": 1, "unit": "a", "skill": "hit"})";

TEST_CASE("a null argument is an error, and no handle is left behind") {
  const Embedded duel{plain_duel()};
  riposte_battle* const none = nullptr;
  const char* const no_text = nullptr;
  for (const auto read : {riposte_options, riposte_result, riposte_round_digests, riposte_claim})
    CHECK(call(read, none).reason() == "null_argument");
  CHECK(call(riposte_save, none).status == RIPOSTE_MISUSE);
  CHECK(call(riposte_events, none, 0).status == RIPOSTE_MISUSE);
  CHECK(call(riposte_command, none, kFirstHit).fault() == ": battle is NULL");
  CHECK(call(riposte_command, duel.handle(), no_text).fault() == ": command is NULL");
  CHECK(riposte_is_waiting(none) == 0);

  for (const auto open : {riposte_start, riposte_restore}) {
    riposte_battle* battle = duel.handle();
    CHECK(open(nullptr, "{}", &battle, nullptr) == RIPOSTE_MISUSE);
    CHECK(battle == nullptr);
    CHECK(open(duel.rules(), nullptr, &battle, nullptr) == RIPOSTE_MISUSE);
    CHECK(open(duel.rules(), "{}", nullptr, nullptr) == RIPOSTE_MISUSE);
  }
  riposte_battle* copy = duel.handle();
  CHECK(riposte_fork(none, &copy, nullptr) == RIPOSTE_MISUSE);
  CHECK(copy == nullptr);
  riposte_rules* rules = nullptr;
  CHECK(riposte_load_rules_of(nullptr, &rules, nullptr) == RIPOSTE_MISUSE);
  CHECK(riposte_load_rules(nullptr, &rules, nullptr) == RIPOSTE_MISUSE);
  CHECK(riposte_load_rules("{}", nullptr, nullptr) == RIPOSTE_MISUSE);
  riposte_free_rules(nullptr);
  riposte_free_battle(nullptr);
  riposte_free_text(nullptr);
  CHECK(riposte_command(duel.handle(), kFirstHit, nullptr) == RIPOSTE_OK);
}

TEST_CASE("text that is wrong gets an error that is itself JSON") {
  const Embedded duel{plain_duel()};
  const std::string text = GENERATE(as<std::string>{}, "", "{", "[]", "null", "7", "\xFF\xFE{", "{\"a\xC3\": 1}",
                                    R"({"a": 1, "a": 2})", R"({"\u0000": 1})", std::string(100'000, '['));
  riposte_rules* rules = nullptr;
  riposte_battle* battle = nullptr;
  for (const Reply& reply :
       {call(riposte_load_rules, text.c_str(), &rules), duel.command(text),
        call(riposte_load_rules_of, text.c_str(), &rules), call(riposte_start, duel.rules(), text.c_str(), &battle),
        call(riposte_restore, duel.rules(), text.c_str(), &battle)}) {
    CHECK(reply.status == RIPOSTE_BAD_INPUT);
    CHECK_FALSE(reply.json().at("errors").children().empty());
  }
}

TEST_CASE("a request's inline rules load as they would by themselves, and their faults point into the request") {
  Json request = plain_duel();
  const auto load = [](auto function, const Json& json) {
    riposte_rules* rules = nullptr;
    Reply reply = call(function, json.dump().c_str(), &rules);
    riposte_free_rules(rules);
    return reply;
  };
  CHECK(load(riposte_load_rules_of, request).ok() == load(riposte_load_rules, request.at("ruleset")).ok());
  request.find_pointer("/ruleset")->set("skills", Json::number(7));
  CHECK(load(riposte_load_rules_of, request).fault() == Mentions{"/ruleset/skills: "});
  request.set("ruleset", Json::string("starter"));
  CHECK(load(riposte_load_rules_of, request).fault() == Mentions{"/ruleset: the request must have a whole ruleset"});
}

TEST_CASE("a battle needs a seed, and a claim needs an ending") {
  const Embedded duel{plain_duel()};
  Json request = plain_duel();
  request.erase("seed");
  riposte_battle* battle = nullptr;
  CHECK(call(riposte_start, duel.rules(), request.dump().c_str(), &battle).fault() == Mentions{"/seed", "required"});
  CHECK(call(riposte_claim, duel.handle()).reason() == "not_over");
}

TEST_CASE("events are read from any seq, and a round's digest comes once the round is over") {
  const Embedded duel{plain_duel()};
  CHECK(call(riposte_round_digests, duel.handle()).text == "[]");
  const std::size_t seen = Json::parse(duel.events()).children().size();
  const std::int64_t count = whole_at(duel.command(kFirstHit).json(), "event_count");
  const Json news = Json::parse(duel.events(seen));
  CHECK(whole_at(news, "0/seq") == static_cast<std::int64_t>(seen));
  CHECK(whole_at(news.children().back(), "seq") == count - 1);
  CHECK(duel.events(count) == "[]");
  CHECK(duel.events(UINT64_MAX) == "[]");

  const Json early = call(riposte_round_digests, duel.handle()).json();
  duel.play_out();
  CHECK(early.dump() == "[\"" + text_at(duel.claim(), "claimed/round_digests/0") + "\"]");
  CHECK(text_at(duel.claim(), "claimed/round_digests/2") == duel.digest());
}

TEST_CASE("a request's own commands are played, and saved with the later ones") {
  Json request = plain_duel();
  request.set("commands", Json::array()).push_back(Json::parse(kFirstHit));
  Embedded duel{request};
  duel.reload();
  CHECK(duel.questions() == Lines{"2 a act"});
  CHECK(text_at(Json::parse(duel.save()), "request/ruleset") == "-");
}

TEST_CASE("a save is refused under other rules, from another version, or with a changed command") {
  const Embedded duel{plain_duel()};
  duel.play(kFirstHit);
  riposte_battle* battle = nullptr;
  const LoadedRules other = load_rules(Scenario{}.rounds(4).request().at("ruleset"));
  CHECK(call(riposte_restore, other.get(), duel.save().c_str(), &battle).fault() ==
        Mentions{"/ruleset_hash", "other rules"});

  const std::string pointer =
      GENERATE(as<std::string>{}, "/save_format", "/engine", "/commands/0/turn", "/request/party");
  Json save = Json::parse(duel.save());
  save.find_pointer(pointer)->assign(Json::number(99));
  CHECK(call(riposte_restore, duel.rules(), save.dump().c_str(), &battle).fault().starts_with(pointer));
  CHECK(battle == nullptr);
}

TEST_CASE("a battle outlives its rules") {
  riposte_battle* battle = nullptr;
  call(riposte_start, load_rules(plain_duel().at("ruleset")).get(), plain_duel().dump().c_str(), &battle).ok();
  CHECK(call(riposte_command, battle, R"({"side": "party", "auto": true})").text == Mentions{"finished"});
  CHECK(text_at(call(riposte_result, battle).json(), "digest") == text_at(play(plain_duel(), 1), "digest"));
  riposte_free_battle(battle);
}

TEST_CASE("threads that share rules, with a battle each, get what one thread gets") {
  const Json example = commanded(example_battle("starter"), {"party"});
  const LoadedRules rules = load_rules(example.at("ruleset"));
  const auto events_of = [&](int seed) {
    Json request = example;
    request.set("seed", Json::number(seed));
    Embedded battle{rules, request};
    battle.play_out();
    battle.reload();
    return battle.events();
  };
  std::array<std::future<std::string>, 8> together;
  for (int seed = 0; seed < std::ssize(together); ++seed)
    together[seed] = std::async(std::launch::async, events_of, seed);
  for (const auto& battle : together) battle.wait();
  for (int seed = 0; seed < std::ssize(together); ++seed) CHECK(together[seed].get() == events_of(seed));
}

TEST_CASE("a save names its revision, and goes on under it") {
  const int engine = GENERATE(1, 2);
  Json request = plain_duel();
  request.set("engine", Json::number(engine));
  Embedded duel{request};
  duel.play(kFirstHit);
  duel.reload();

  CHECK(whole_at(Json::parse(duel.result()), "engine") == engine);
  CHECK(whole_at(Json::parse(duel.save()), "engine") == engine);
  // The first revision's library would refuse it there.
  CHECK(text_at(Json::parse(duel.save()), "request/engine") == "-");
  CHECK(riposte_engine_revision() == 2);
}

}  // namespace
}  // namespace riposte::test
