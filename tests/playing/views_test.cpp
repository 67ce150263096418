#include <array>
#include <iterator>

#include "resolver/api/game.hpp"
#include "resolver/api/resolve.hpp"
#include "resolver/api/side_view.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "resolver/log/text_log.hpp"
#include "resolver/read/ruleset_reader.hpp"
#include "tests/playing/library.hpp"
#include "tests/support/log_reader.hpp"
#include "tests/support/random_request.hpp"

namespace riposte::test {
namespace {

Json view_json(Side side, const Result& whole, const Request& request) {
  return battle_json(seen_by(side, whole, *request.ruleset.compiled->rules));
}

Json view_json(Side side, const Scenario& fight) {
  const Request request = read_request(fight.request());
  return view_json(side, resolve(request, 1), request);
}

/// The events of these types, each with the values at these paths.
Lines seen_events(const Json& view, Words types, Words paths) {
  Lines lines;
  for (const Json& event : view.at("events").children()) {
    if (std::ranges::count(types, event.at("type").text()) == 0) continue;
    std::string& line = lines.emplace_back(event.at("type").text());
    for (const std::string_view path : paths) line += " " + text_at(event, path);
  }
  return lines;
}

Lines seen_cards(Side side, const Scenario& fight) {
  return seen_events(view_json(side, fight), {"card_created", "card_moved", "card_changed"},
                     {"target", "skill", "card", "from", "into", "position"});
}

/// `a` has `hit` as card 1 in its deck and `gem` as 2 in its hand, and acts once. `b` has `gem` as 3 in its hand.
Scenario dealing(std::string_view actions) {
  Scenario fight{R"({"piles": {"deck": {"visible_to": "nobody"}, "discard": {"visible_to": "all"},
    "hand": {"visible_to": "side", "playable": true, "size": 2}}, "skills": {"gem": {"if": false, "fields": {"worth": 1}}}})"};
  fight.set("/ruleset/skills/it/actions", actions);
  fight.party("a", {.skills = {"it"}, .more = R"({"cards": {"deck": ["hit"], "hand": ["gem"]}})"});
  return fight.enemy("b", {.more = R"({"cards": {"hand": ["gem"]}})"});
}

TEST_CASE("a view has a side's own attributes and hand, and counts what it may not see") {
  const Json view = view_json(Side::kParty, dealing(R"([{"action": "damage", "amount": 1, "to": "all"}])"));
  for (const std::string units : {"events/0/units/", "units/"}) {
    CHECK(text_at(view, units + "0/cards") == R"([{"card":2,"pile":"hand","skill":"gem"}])");
    CHECK(text_at(view, units + "0/hidden_cards") == R"({"deck":1})");
    CHECK(text_at(view, units + "1/cards") == "-");
    CHECK(text_at(view, units + "1/hidden_cards") == R"({"hand":1})");
  }
  CHECK(text_at(view, "events/0/units/0/attributes/speed") == "10");
  CHECK(text_at(view, "events/0/units/1/attributes") == "{}");
  CHECK(seen_events(view, {"damage"}, {"target", "breakdown/0/amount"}) == Lines{"damage a 1", "damage b -"});
  CHECK(view.at("digest").is_null());
}

TEST_CASE("a card is named as it enters or leaves a pile in sight, and placed only in such a pile") {
  const Scenario fight = dealing(R"([{"action": "move_card", "cards": "hand", "into": "deck", "at": "top"},
    {"action": "draw", "from": "deck", "into": "discard"}, {"action": "draw", "from": "deck", "into": "hand"}])");

  CHECK(seen_cards(Side::kParty, fight) ==
        Lines{"card_moved a gem 2 hand deck -", "card_moved a gem 2 deck discard 1", "card_moved a hit 1 deck hand 1"});
  CHECK(seen_cards(Side::kEnemy, fight) ==
        Lines{"card_moved a - - hand deck -", "card_moved a gem 2 deck discard 1", "card_moved a - - deck hand -"});
}

TEST_CASE("a card that is burnt, or changes hands, stays hidden from a side that had not seen it") {
  const Scenario burning = dealing(
      R"([{"action": "create_card", "skill": "gem", "into": "hand", "count": 2}, {"action": "draw", "from": "deck", "into": "hand"}])");
  CHECK(seen_cards(Side::kParty, burning) ==
        Lines{"card_created a gem 4 - hand 2", "card_created a - - - - -", "card_moved a - - deck - -"});
  CHECK(seen_cards(Side::kEnemy, burning).front() == "card_created a - - - hand -");

  Scenario giving =
      dealing(R"([{"action": "move_card", "cards": {"from": "deck", "of": "self"}, "to": "enemies", "into": "hand"}])");
  giving.set("/party/units/0/cards/deck", R"(["gem"])");
  CHECK(seen_cards(Side::kParty, giving) == Lines{"card_moved a - - deck - -", "card_moved b - - - hand -"});
  CHECK(seen_cards(Side::kEnemy, giving) == Lines{"card_moved a - - deck - -", "card_moved b gem 1 - hand 2"});
}

TEST_CASE("a card is seen as it is played, and the text calls a hidden one a card") {
  Scenario fight = dealing("[]").set("/party/units/0/cards/hand", R"(["hit"])");
  CHECK(seen_cards(Side::kEnemy, fight) == Lines{"card_moved a hit 2 hand - -"});

  const Request request = read_request(dealing(R"([{"action": "draw", "from": "deck", "into": "hand"}])").request());
  CHECK(log_text(seen_by(Side::kEnemy, resolve(request, 1), *request.ruleset.compiled->rules).log) ==
        Mentions{"a's card goes from deck to hand"});
}

TEST_CASE("a change to a hidden card leaves no trace until the card comes into sight") {
  const std::string change = R"({"action": "change_card", "cards": "hand", "rank": 3, "fields": {"worth": 9}})";
  CHECK(view_json(Side::kEnemy, dealing("[" + change + "]")).dump() == view_json(Side::kEnemy, dealing("[]")).dump());

  const std::string reveal =
      GENERATE(as<std::string>{}, R"({"action": "move_card", "cards": "hand", "into": "discard"})",
               R"({"action": "shuffle", "pile": "discard", "from": "hand"})");
  const Json view = view_json(Side::kEnemy, dealing("[" + change + ", " + reveal + "]"));
  CHECK(seen_events(view, {"card_moved", "card_changed"}, {"skill", "rank", "field", "value"}) ==
        Lines{"card_moved gem - - -", "card_changed gem 3 worth 9"});
}

TEST_CASE("a shuffle out of sight tells only how many cards there are, and a choice there not which") {
  const Scenario fight =
      dealing(R"([{"action": "ask", "inputs": {"one": {"kind": "cards", "cards": {"from": "hand"}}}, "then": []},
    {"action": "shuffle", "pile": "deck", "from": "hand"}])");

  CHECK(seen_events(view_json(Side::kParty, fight), {"chosen", "shuffle"}, {"card", "cards"}) ==
        Lines{"chosen 2 -", "shuffle - [0,0]"});
  CHECK(seen_events(view_json(Side::kEnemy, fight), {"chosen"}, {"card"}) == Lines{"chosen -"});
}

TEST_CASE("only the party sees its rewards and survivors") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 1, .more = R"({"xp_reward": 5})"});
  fight.set("/encounter", "{}").set("/ruleset/battle/score", R"([{"on": "damage", "points": 1}])");
  const Json party = view_json(Side::kParty, fight);
  const Json enemy = view_json(Side::kEnemy, fight);

  for (const char* key : {"rewards", "survivors", "score"})
    CHECK(party.at(key).dump() == fight.result().at(key).dump());
  CHECK(Lines{text_at(enemy, "rewards"), text_at(enemy, "survivors"), text_at(enemy, "score/party")} ==
        Lines{"-", "-", text_at(party, "score/party")});
}

TEST_CASE("the C interface gives a side's view, from any of its events") {
  const Embedded battle{
      commanded(dealing(R"([{"action": "draw", "from": "deck", "into": "hand"}])").request(), {"party"})};
  const auto view = [&](const char* side, std::uint64_t first = 0) {
    return call(riposte_view, battle.handle(), side, first);
  };
  CHECK(text_at(view("party").json(), "waiting") == Json::parse(battle.options()).dump());
  CHECK(text_at(view("enemy").json(), "waiting/0/options") == "[]");
  const std::size_t so_far = view("enemy").json().at("events").children().size();
  battle.play(R"({"turn": 1, "unit": "a", "skill": "it"})");

  const Json last = view("enemy", so_far).json();
  CHECK(seen_events(last, {"turn_start", "card_moved"}, {"source", "skill"}) ==
        Lines{"card_moved a -", "turn_start b -"});
  CHECK(Lines{text_at(last, "outcome"), text_at(last, "seed"), text_at(last, "digest")} == Lines{"draw", "-", "null"});
  CHECK(view("enemi").fault() == Mentions{"did you mean 'enemy'"});
  CHECK(view(nullptr).status == RIPOSTE_MISUSE);
}

/// What docs/backend/playing.md calls visible in the whole log of a random battle. Unlike the engine, it takes secrets
/// away.
class Onlooker {
 public:
  struct Sight {
    Json event;
    /// In the whole log.
    std::size_t seq = 0;
  };

  Onlooker(Side side, const Json& request, const Result& whole)
      : side_(name_of(side)), reader_(LogReader::game_of(request)) {
    const Json battle = battle_json(whole);
    std::vector<std::size_t> causes;
    for (Json event : battle.at("events").children()) {
      reader_.read(event);
      const std::size_t cause = causes.empty() ? 0 : causes[whole_at(event, "cause")];
      const bool is_seen = take_secrets_from(event);
      causes.push_back(is_seen ? sights.size() : cause);
      event.erase("seq");
      event.set("cause", Json::number(static_cast<std::int64_t>(cause)));
      if (is_seen) sights.push_back({std::move(event), causes.size() - 1});
    }
  }

  std::vector<Sight> sights;

 private:
  bool is_own(const std::string& unit) const { return reader_.units().at(unit).side == side_; }
  bool sees(const std::string& holder, const std::string& pile) const {
    return pile == "discard" || (pile == "hand" && is_own(holder));
  }

  Json without_secrets(Json unit) const {
    if (!is_own(text_at(unit, "id"))) unit.set("attributes", Json::object());
    if (unit.find("cards") == nullptr) return unit;
    Json cards = Json::array();
    for (const Json& card : unit.at("cards").children())
      cards.push_back(sees(text_at(unit, "id"), text_at(card, "pile")) ? card : card.at("pile"));
    unit.set("cards", std::move(cards));
    return unit;
  }

  /// Whether a card lies out of sight, whoever holds it, and all that there is to know of it.
  std::pair<bool, std::string> look_for(std::int64_t number) {
    for (const auto& [id, unit] : reader_.units()) {
      const auto [pile, card] = reader_.find_card(id, number);
      if (pile != "-") return {!sees(id, pile), LogReader::describe(*card)};
    }
    return {false, LogReader::describe(*reader_.find_card("p1", number).second)};
  }

  /// False if the whole event is secret.
  bool take_secrets_from(Json& event) {
    const std::string type = text_at(event, "type");
    const std::string target = text_at(event, "target");
    if (type == "warning") return false;
    if (type == "declare" || type == "decision") return is_own(text_at(event, "source"));
    if (type == "damage" && !(is_own(text_at(event, "source")) && is_own(target)))
      event.set("breakdown", Json::array());
    if (event.find("units") != nullptr) {
      Json units = Json::array();
      for (const Json& unit : event.at("units").children()) units.push_back(without_secrets(unit));
      event.set("units", std::move(units));
    }
    if (type == "shuffle") {
      std::string cards;
      for (const Json& card : event.at("cards").children())
        cards += sees(target, text_at(event, "pile")) ? look_for(std::stoll(card.text())).second : "?";
      event.set("cards", Json::string(cards));
    }
    if (event.find("card") == nullptr) return true;
    const auto [is_hidden, description] = look_for(whole_at(event, "card"));
    if (type == "card_changed") return !is_hidden;
    if (is_hidden) event.erase("position");
    const bool is_in_the_open =
        type == "cast" || sees(target, text_at(event, "from")) || sees(target, text_at(event, "into"));
    event.set("card", Json::string(is_in_the_open || (type == "chosen" && !is_hidden) ? description : "?"));
    if (is_in_the_open) return true;
    for (const char* key : {"skill", "rank"}) event.erase(key);
    return true;
  }

  std::string side_;
  LogReader reader_;
};

struct Fought {
  Json document;
  Request request = read_random(document);
  Result result = resolve(request, whole_at(document, "seed"));
};

/// Says whether they had differed in secret by then.
bool check_views_agree_until_something_visible_differs(Side side, std::array<Fought, 2> twins) {
  if (twins[0].result.reason == "work_limit" || twins[1].result.reason == "work_limit") return false;
  const std::array seen{Onlooker{side, twins[0].document, twins[0].result}.sights,
                        Onlooker{side, twins[1].document, twins[1].result}.sights};
  std::size_t same = 0;
  while (same < std::min(seen[0].size(), seen[1].size()) && seen[0][same].event.dump() == seen[1][same].event.dump())
    ++same;
  std::array<std::string, 2> wholes;
  std::array<std::string, 2> views;
  for (const std::size_t i : {0, 1}) {
    Result& result = twins[i].result;
    if (same < seen[i].size()) result.log.events.resize(seen[i][same].seq);
    wholes[i] = text_at(battle_json(result), "events");
    views[i] = text_at(view_json(side, result, twins[i].request), "events");
  }
  REQUIRE(views[0] == views[1]);
  return wholes[0] != wholes[1];
}

/// Its seed is one of those that give cards.
Json random_card_game(int number) {
  Json request = random_request(number / 3 * 5 + 2 + number % 3);
  request.set("seed", Json::number(number));
  return request;
}

Side viewer_of(int number) { return number / 2 % 2 == 0 ? Side::kParty : Side::kEnemy; }

TEST_CASE(
    "two battles that differ only in their seed, or in a hidden card, have the same view until a visible event "
    "differs") {
  std::array<int, 2> kept_secrets{};
  for (int number = 0; number < battles_to_try() / 5; ++number) {
    const Side side = viewer_of(number);
    const Fought battle{random_card_game(number)};
    INFO(name_of(side) << " in " << battle.document.dump());
    Json other = battle.document;
    other.set("seed", Json::number(number + 1));
    kept_secrets[0] += int{check_views_agree_until_something_visible_differs(side, {battle, Fought{other}})};

    const std::string theirs = "/" + std::string(name_of(opposite(side))) + "/units/0/cards/";
    for (const std::string& place :
         {theirs + "hand/0", theirs + "deck/0", "/" + std::string(name_of(side)) + "/units/0/cards/deck/1"}) {
      other = battle.document;
      Json* const entry = other.find_pointer(place);
      if (entry == nullptr) continue;
      Json changed = Json::parse(R"({"skill": "c2", "rank": 7, "fields": {"price": 4}})");
      if (entry->is_object() && entry->find("count") != nullptr) changed.set("count", entry->at("count"));
      entry->assign(changed);
      INFO(place);
      kept_secrets[1] += int{check_views_agree_until_something_visible_differs(side, {battle, Fought{other}})};
    }
  }
  CHECK(std::ranges::min(kept_secrets) > battles_to_try() / 20);
}

std::string waiting_in(Game& game, std::optional<Side> viewer = std::nullopt) {
  JsonWriter out;
  game.write_waiting(out, viewer);
  return out.take();
}

TEST_CASE(
    "two battles that differ only in the other side's declarations have the same view until a visible event differs") {
  int kept_secrets = 0;
  for (int number = 0; number < battles_to_try() / 5; ++number) {
    const Side side = viewer_of(number);
    Json document = random_card_game(number);
    document.find_pointer("/ruleset/battle")->erase("order");
    document.find_pointer("/ruleset/battle")->set("choices", Json::string("round_start"));
    INFO(name_of(side) << " in " << document.dump());
    const Request request = read_random(commanded(document, {"party", "enemy"}));
    std::array games{Game{request, 1}, Game{request, 1}};
    const Json open = Json::parse(waiting_in(games[0]));
    for (const Json& question : open.children()) {
      if (text_at(question, "kind") != "declare" || text_at(question, "side") == name_of(side)) continue;
      std::vector<Json> usable;
      std::ranges::copy_if(question.at("options").children(), std::back_inserter(usable),
                           [](const Json& option) { return option.at("reason").is_null(); });
      for (const std::size_t i : {0, 1}) {
        Faults faults;
        const Json command = command_for(question, i == 0 ? usable.front() : usable.back());
        REQUIRE_FALSE(games[i].play(read_command(Input{command, faults})));
      }
      if (games[0].over() || games[0].due().front().turn > std::ssize(open.children())) break;
      REQUIRE(waiting_in(games[0], side) + battle_text(games[0].view(side)) ==
              waiting_in(games[1], side) + battle_text(games[1].view(side)));
    }
    for (Game& game : games) {
      for (const Side each : {Side::kParty, Side::kEnemy}) game.play({.kind = Command::Kind::kHandOver, .side = each});
    }
    kept_secrets += int{check_views_agree_until_something_visible_differs(
        side, {Fought{document, request, games[0].result()}, Fought{document, request, games[1].result()}})};
  }
  CHECK(kept_secrets > battles_to_try() / 30);
}

/// What is left of an event when all that is about cards or its place in a log is gone. Empty if that is nothing.
std::string apart_from_cards(Json event) {
  if (text_at(event, "type").starts_with("card_")) return "";
  for (const char* key : {"seq", "cause", "card", "cards"}) event.erase(key);
  for (int i = 0; Json* unit = event.find_pointer("/units/" + std::to_string(i)); ++i) {
    for (const char* key : {"cards", "hidden_cards"}) unit->erase(key);
  }
  return event.dump() + "\n";
}

TEST_CASE("a view has all that is not secret, and its events alone rebuild its units, its cards and every count") {
  for (int seed = 0; seed < battles_to_try() / 2; ++seed) {
    const Side side = viewer_of(seed);
    Json document = random_request(seed);
    document.set("seed", Json::number(seed));
    INFO(name_of(side) << " in " << document.dump());
    const Fought battle{document};
    const Json view = view_json(side, battle.result, battle.request);
    if (battle.result.reason == "work_limit") continue;
    check_the_log_tells_all(view, LogReader::game_of(document));

    INFO("a new type of event, or a new field, needs a place in resolver/api/public_fields.cpp, or else in Onlooker");
    std::string shown;
    std::string visible;
    for (const Json& event : view.at("events").children()) shown += apart_from_cards(event);
    const Onlooker onlooker{side, document, battle.result};
    for (const Onlooker::Sight& sight : onlooker.sights) visible += apart_from_cards(sight.event);
    REQUIRE(shown == visible);
  }
}

TEST_CASE("a view that has followed a battle only grows, and is the view of its stored log") {
  for (int number = 0; number < battles_to_try() / 10; ++number) {
    CAPTURE(number);
    const Side side = viewer_of(number);
    const Request request = read_random(commanded(random_card_game(number), {"party", "enemy"}));
    Game game{request, 1};
    std::string so_far;
    for (int choices = 0; !game.over(); ++choices) {
      std::string events = text_at(battle_json(game.view(side)), "events");
      REQUIRE(events.starts_with(so_far));
      events.pop_back();
      so_far = events;
      const Game::Due due = game.due().front();
      game.play(choices < 8 ? Command{.kind = Command::Kind::kAutoChoice, .turn = due.turn, .unit = due.unit}
                            : Command{.kind = Command::Kind::kHandOver, .side = due.side});
    }
    REQUIRE(battle_json(game.view(side)).dump() ==
            view_json(side, decode_result(encode_result(game.result())), request).dump());
  }
}

}  // namespace
}  // namespace riposte::test
