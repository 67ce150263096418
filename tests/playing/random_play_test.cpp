#include <cstdlib>
#include <random>
#include <set>
#include <utility>

#include "resolver/api/verify.hpp"
#include "resolver/state/battle.hpp"
#include "tests/playing/library.hpp"
#include "tests/support/random_request.hpp"

namespace riposte::test {
namespace {

/// Restoring plays the battle again, so a long one is handed over to keep the test quick.
constexpr int kMostChoices = 25;
constexpr std::uint64_t kMostEvents = 600;

int games_to_try() {
  const char* asked = std::getenv("RIPOSTE_RANDOM_GAMES");  // NOLINT(concurrency-mt-unsafe): one thread
  return asked == nullptr ? 30 : std::stoi(asked);
}

Json random_game(int number) {
  Json request = random_request(number);
  request.set("seed", Json::number(number));
  request.set("engine", Json::number(number % 5 == 0 ? kFirstRevision : kEngineRevision));
  if (number % 3 == 0) return commanded(request, {"party"});
  return number % 3 == 1 ? commanded(request, {"party", "enemy"}) : commanded(request, {"enemy"});
}

Json aimed_at(Json command, std::span<const Json> targets) {
  Json& named = command.set("targets", Json::array());
  for (const Json& target : targets) named.push_back(target);
  return command;
}

class RandomPlayer {
 public:
  explicit RandomPlayer(int seed) : dice_(seed) {}

  std::size_t below(std::size_t bound) { return dice_() % bound; }
  const Json& one_of(const Json& list) { return list.children()[below(list.children().size())]; }

  Json legal_command(const Json& question, const Json& option) {
    Json command = command_for(question, option);
    if (const Json* offers = option.find("inputs")) command.set("inputs", inputs_among(*offers));
    if (question.at("kind").text() == "act" && option.at("skill").is_null() && below(3) == 0) {
      Json ending = Json::parse(R"({"end_turn": true})");
      for (const char* key : {"turn", "side"}) ending.set(key, question.at(key));
      return ending;
    }
    if (option.find_pointer("/cells/0") != nullptr) {
      command.set("cell", one_of(option.at("cells")));
      return command;
    }
    return aimed_at(command, some_of(option.at("targets"), below(whole_at(option, "count") + 1)));
  }

 private:
  std::vector<Json> some_of(const Json& list, std::size_t count) {
    std::vector<Json> items{list.children().begin(), list.children().end()};
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    items.resize(count);
    return items;
  }

  Json value_among(const Json& offer) {
    const std::string& kind = offer.at("kind").text();
    if (kind == "mode" || kind == "cell") return one_of(offer.at(kind + "s"));
    const std::int64_t least = whole_at(offer, "min");
    const auto number = least + static_cast<std::int64_t>(below(whole_at(offer, "max") - least + 1));
    if (kind == "number") return Json::number(number);
    Json picks = Json::array();
    for (const Json& pick : some_of(offer.at(kind), number)) picks.push_back(kind == "cards" ? pick.at("card") : pick);
    return picks;
  }

  /// It leaves some to auto-play, and gives at most one number, since two might cost too much together.
  Json inputs_among(const Json& offers) {
    Json inputs = Json::object();
    bool has_number = false;
    for (const Json& offer : offers.children()) {
      if (below(4) == 0 || (offer.at("kind").text() == "number" && std::exchange(has_number, true))) continue;
      inputs.set(offer.at("name").text(), value_among(offer));
    }
    return inputs;
  }

  std::mt19937_64 dice_;
};

std::string everything_in(const Embedded& battle) {
  return battle.options() + battle.result() + battle.save() + battle.events();
}

void check_refusals(const Embedded& battle, const Json& question, std::set<std::string>& seen) {
  const Json standing = Json::parse(battle.result());
  for (const Json& option : question.at("options").children()) {
    const Json command = command_for(question, option);
    if (option.at("usable").text() == "false") {
      seen.insert(option.at("reason").text());
      REQUIRE(battle.command(command.dump()).reason() == option.at("reason").text());
      continue;
    }
    for (const Json& unit : standing.at("units").children()) {
      if (std::ranges::count(option.at("targets").children(), unit.at("id").text(), &Json::text) == 0)
        REQUIRE(battle.command(aimed_at(command, {&unit.at("id"), 1}).dump()).status == RIPOSTE_ILLEGAL);
    }
  }
}

/// Tries each usable option on a fork of the battle, and on a copy from its save. Gives the commands.
Lines check_usable_options(Embedded& battle, const Json& question, RandomPlayer& player) {
  const std::string save = battle.save();
  Lines legal;
  for (const Json& option : question.at("options").children()) {
    if (option.at("usable").text() == "false") continue;
    const std::string& command = legal.emplace_back(player.legal_command(question, option).dump());
    const auto play_on = [&](riposte_battle* copy) {
      const std::unique_ptr<riposte_battle, decltype(&riposte_free_battle)> owned{copy, riposte_free_battle};
      const Reply reply = call(riposte_command, copy, command.c_str());
      INFO(command << " gave " << reply.text);
      REQUIRE(reply.status == RIPOSTE_OK);
      return call(riposte_result, copy).ok() + call(riposte_events, copy, 0).ok() + call(riposte_save, copy).ok();
    };
    riposte_battle* fork = nullptr;
    riposte_battle* restored = nullptr;
    call(riposte_fork, battle.handle(), &fork).ok();
    call(riposte_restore, battle.rules(), save.c_str(), &restored).ok();
    REQUIRE(play_on(fork) == play_on(restored));
  }
  return legal;
}

void check_it_verifies_and_reenacts(const Json& document, const Embedded& battle) {
  Faults faults;
  const Claim claim = read_claim(Input{battle.claim(), faults});
  faults.throw_if_any();
  Request request = read_request(document);
  REQUIRE(verify(request, *request.seed, claim).first_difference.empty());
  request.commands = claim.commands;
  const Reenactment again = reenact(request, *request.seed);
  REQUIRE(again.result.digest == battle.digest());
  REQUIRE(again.fates.empty());

  // Other rules have units of the same ids, for whom these commands make little sense.
  Request other = read_random(random_game(static_cast<int>(*request.seed) + 3));
  other.commands = claim.commands;
  REQUIRE_FALSE(reenact(other, *request.seed).result.outcome.empty());
}

TEST_CASE("a battle saved and restored at every choice equals a twin that never stops") {
  std::set<std::string> seen;
  for (int number = 1; number <= games_to_try(); ++number) {
    CAPTURE(number);
    const Json request = random_game(number);
    const LoadedRules rules = load_rules(request.at("ruleset"));
    Embedded stopping{rules, request};
    // It is never saved, asked for its options or refused.
    const Embedded twin{rules, request};
    RandomPlayer player{number};

    for (int choices = 0; stopping.waiting(); ++choices) {
      const std::string before = everything_in(stopping);
      stopping.reload();
      const Json open = Json::parse(stopping.options());
      const Json& question = player.one_of(open);
      seen.insert(question.at("kind").text());
      check_refusals(stopping, question, seen);
      REQUIRE(everything_in(stopping) == before);

      const Lines legal = check_usable_options(stopping, question, player);
      REQUIRE_FALSE(legal.empty());
      const std::string command = choices < kMostChoices && riposte_event_count(twin.handle()) < kMostEvents
                                      ? legal[player.below(legal.size())]
                                      : R"({"auto": true, "side": ")" + question.at("side").text() + R"("})";
      for (const char* key : {"card", "inputs", "end_turn"}) {
        if (Json::parse(command).find(key) != nullptr) seen.insert(key);
      }
      REQUIRE(stopping.command(command).ok() == twin.command(command).ok());
    }
    REQUIRE(everything_in(stopping) == everything_in(twin));
    stopping.reload();
    REQUIRE(everything_in(stopping) == everything_in(twin));
    check_it_verifies_and_reenacts(request, twin);
  }
  for (const char* met :
       {"act", "declare", "cut_in", "replace", "input", "cooldown", "cost", "card", "inputs", "end_turn"}) {
    CAPTURE(met);
    CHECK(seen.contains(met));
  }
}

TEST_CASE("a battle in which every unit is told to choose by itself is the battle of auto-play") {
  for (int number = 1; number <= games_to_try(); ++number) {
    CAPTURE(number);
    const Json request = random_game(number);
    const Embedded battle{request};
    while (battle.waiting()) {
      const Json open = Json::parse(battle.options());
      Json command = Json::parse(R"({"auto": true})");
      for (const char* key : {"turn", "unit"}) command.set(key, open.children().back().at(key));
      battle.play(command.dump());
    }
    REQUIRE(battle.digest() == play(request, number).at("digest").text());
  }
}

TEST_CASE("after any change by the game master, each question has a usable option and the battle can end") {
  int changes = 0;
  for (int number = 1; number <= games_to_try(); ++number) {
    CAPTURE(number);
    const Json request = random_game(number);
    Game game{read_request(request), static_cast<std::uint64_t>(number)};
    RandomPlayer player{number};
    for (int step = 0; step < kMostChoices && !game.over(); ++step) {
      const Result standing = game.result();
      const UnitCondition& unit = standing.units[player.below(standing.units.size())].state;
      const auto kind = static_cast<Game::Adjustment::Kind>(player.below(4));
      if (unit.place == Place::kGone || (kind == Game::Adjustment::Kind::kAddBuff && !unit.hp)) continue;
      const Game::Adjustment change{
          .kind = kind,
          .unit = standing.log.unit_ids[unit.unit],
          .buff = player.one_of(request.at("ruleset").at("buffs")).key(),
          .number = static_cast<std::int64_t>(kind == Game::Adjustment::Kind::kHp ? 50 * player.below(3) : 2)};
      if (game.battle().stack.asking.inputs != nullptr) {
        REQUIRE_THROWS_AS(game.adjust(change), InvalidInput);
      } else {
        game.adjust(change);
        ++changes;
      }
      JsonWriter waiting;
      game.write_waiting(waiting);
      const Json open = Json::parse(waiting.take());
      REQUIRE(open.children().empty() == game.over());
      for (const Json& question : open.children()) REQUIRE(question.dump() == Mentions{R"("usable":true)"});
      if (game.over()) break;
      const Game::Due due = game.due().front();
      REQUIRE_FALSE(game.play({.kind = Command::Kind::kAutoChoice, .turn = due.turn, .unit = due.unit}));
    }
    for (const Side side : {Side::kParty, Side::kEnemy}) game.play({.kind = Command::Kind::kHandOver, .side = side});
    REQUIRE(game.over());
  }
  CHECK(changes > games_to_try());
}

}  // namespace
}  // namespace riposte::test
