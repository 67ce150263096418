#include <set>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kPileRules = R"({
  "resources": {"energy": {"max": 3}},
  "piles": {
    "deck": {"visible_to": "nobody", "refill": "discard"},
    "hand": {"visible_to": "side", "playable": true, "played_to": "discard", "size": 3, "overflow": "discard"},
    "discard": {"visible_to": "all"}, "spent": {"visible_to": "all"}},
  "skills": {
    "cut": {"ends_turn": false, "tags": ["attack"], "fields": {"cost": 1, "power": 6}, "cost": {"energy": "card.cost"},
      "actions": [{"action": "damage", "amount": "card.power * card.rank"}]},
    "smash": {"extends": "cut", "fields": {"cost": 2, "power": 14}},
    "junk": {"if": false}}})";

/// `a` has these cards.
Scenario holding(std::string_view cards) {
  return Scenario{kPileRules}.party("a", {.more = R"({"cards": )" + std::string(cards) + "}"}).enemy("b");
}

/// The same, and its one act is a skill with these actions. It can't pay for a card.
Scenario acting_on(std::string_view cards, std::string_view actions) {
  Scenario fight = holding(cards);
  fight.set("/ruleset/skills/it/actions", actions).set("/party/units/0/skills", R"(["it"])");
  return fight.set("/party/units/0/resources/energy", "0");
}

/// "PILE SKILL" for each card that a unit ends with.
Lines cards_of(const Scenario& fight, std::size_t unit = 0) {
  Lines lines;
  if (const Json* cards = fight.result().at("units").children()[unit].find("cards")) {
    for (const Json& card : cards->children()) lines.push_back(text_at(card, "pile") + " " + text_at(card, "skill"));
  }
  return lines;
}

TEST_CASE("a unit plays the first usable card of its hand, which is in no pile until its step ends") {
  const Scenario fight = holding(R"({"hand": ["junk", "smash", "smash"], "deck": ["cut"]})");

  CHECK(fight.log() ==
        Lines{"a casts smash", "a energy -2", "a smash: hand > -", "b loses 14", "a smash: - > discard"});
  CHECK(fight.fields("cast", {"card"}) == Lines{"3"});
  CHECK(cards_of(fight) == Lines{"deck cut", "discard smash", "hand junk", "hand smash"});
}

TEST_CASE("each card has its own rank, numbers and so cost, and a skill that is no card has its skill's") {
  Scenario fight = holding(R"({"hand": [{"skill": "smash", "rank": 2, "fields": {"cost": 0, "power": 1}}, "smash"]})");
  fight.set("/party/units/0/skills", R"(["cut"])");

  CHECK(fight.damage() == Lines{"2", "14", "6"});
  CHECK(fight.at_start("a", "cards/0") ==
        R"({"card":1,"fields":{"cost":0,"power":1},"pile":"hand","rank":2,"skill":"smash"})");
}

TEST_CASE("a played card goes where its actions, or else its skill, or else its pile say") {
  Scenario fight = holding(R"({"hand": ["cut"]})");
  CHECK(cards_of(fight.set("/ruleset/skills/cut/played_to", R"("spent")")) == Lines{"spent cut"});
  CHECK(cards_of(fight.set("/ruleset/skills/cut/actions",
                           R"([{"action": "move_card", "cards": "card", "into": "deck"}])")) == Lines{"deck cut"});
  CHECK(cards_of(fight.set("/ruleset/skills/cut/actions", R"([{"action": "move_card", "cards": "card"}])")).empty());
}

TEST_CASE("a card that is cancelled, or that winds up, is spent") {
  Scenario fight = holding(R"({"hand": ["cut"]})");
  fight.set("/ruleset/buffs/veto",
            R"({"triggers": [{"before": "cast", "source": "enemies", "if": "event.card", "cancel": true}]})");
  fight.set("/enemy/units/0/passives", R"(["veto"])");
  CHECK(fight.log({"fizzle"}) == Lines{"a fizzles cut: cancelled"});
  CHECK(cards_of(fight) == Lines{"discard cut"});

  Scenario slow = holding(R"({"hand": [{"skill": "cut", "fields": {"power": 9}}]})");
  slow.rounds(2).set("/ruleset/skills/cut/ends_turn", "true").set("/ruleset/skills/cut/windup", "1");
  CHECK(slow.log({"card_moved", "damage"}) == Lines{"a cut: hand > -", "a cut: - > discard", "b loses 9"});
}

TEST_CASE("a draw refills an empty pile, overflows a full one, and runs 'else' when there is no card") {
  const Scenario fight = acting_on(R"({"deck": ["cut"], "discard": ["smash"], "spent": ["junk", "junk", "junk"]})", R"([
    {"action": "draw", "from": "deck", "into": "hand", "count": 3,
     "then": [{"action": "damage", "amount": "card.cost"}], "else": [{"action": "damage", "amount": 9}]},
    {"action": "draw", "from": "spent", "into": "hand", "count": 2}])");

  CHECK(fight.log({"card_moved", "shuffle", "damage"}) == Lines{"a cut: deck > hand", "b loses 1", "a shuffles deck",
                                                                "a smash: deck > hand", "b loses 2", "b loses 9",
                                                                "a junk: spent > hand", "a junk: spent > discard"});
  CHECK(fight.fields("shuffle", {"from", "cards"}) == Lines{"discard [2]"});
}

TEST_CASE("a pile that starts shuffled is shown as listed, and can come in any order") {
  Scenario fight = holding(R"({"deck": ["junk", "cut", "smash"]})");
  fight.set("/ruleset/piles/deck/shuffled", "true");
  std::set<std::string> orders;
  for (int seed = 1; seed <= 40; ++seed) orders.insert(fight.seed(seed).fields("shuffle", {"cards"}).at(0));

  CHECK(orders.size() == 6);
  CHECK(fight.at_start("a", "cards/2/skill") == "smash");
}

TEST_CASE("a selector of cards filters, ranks and counts") {
  const auto moved_by = [](std::string_view selector) {
    return acting_on(R"({"deck": ["junk", "cut", "smash", "cut"], "hand": ["smash"]})",
                     R"([{"action": "move_card", "into": "spent", "cards": )" + std::string(selector) + "}]")
        .fields("card_moved", {"card"});
  };
  CHECK(moved_by(R"("deck")") == Lines{"1", "2", "3", "4"});
  CHECK(moved_by(R"({"from": "deck"})") == Lines{"1"});
  CHECK(moved_by(R"({"from": ["hand", "deck"], "where": "card.skill == 'smash'", "count": "all"})") == Lines{"5", "3"});
  CHECK(
      moved_by(R"json({"from": "deck", "where": "has_tag(card, 'attack')", "lowest": "card.cost", "count": 2})json") ==
      Lines{"2", "4"});
  CHECK(moved_by(R"({"from": "deck", "top": 2, "highest": "card.cost"})") == Lines{"2"});
  CHECK(moved_by(R"({"from": "deck", "random": true, "count": 3})").size() == 3);
}

TEST_CASE("a card is put on top, and one that changes hands leaves its pile first") {
  Scenario fight = acting_on(R"({"deck": ["junk"], "hand": ["cut"]})", R"([
    {"action": "move_card", "cards": "hand", "into": "deck", "at": "top"},
    {"action": "move_card", "cards": {"from": "hand", "of": "enemies"}, "into": "deck", "to": "self"}])");
  fight.set("/enemy/units/0/cards", R"({"hand": ["smash"]})");

  CHECK(fight.log({"card_moved"}) == Lines{"a cut: hand > deck", "b smash: hand > -", "a smash: - > deck"});
  CHECK(cards_of(fight) == Lines{"deck cut", "deck junk", "deck smash"});
  CHECK(cards_of(fight, 1).empty());
}

TEST_CASE("a copy has its card's rank and numbers, and changes by itself") {
  const Scenario fight = acting_on(R"({"deck": ["cut"]})", R"([
    {"action": "change_card", "cards": "deck", "rank": "card.rank + 1", "fields": {"cost": "card.power", "power": "card.cost"}},
    {"action": "create_card", "copy": "deck", "into": "spent",
     "then": [{"action": "change_card", "cards": "card", "fields": {"cost": 0}}]},
    {"action": "create_card", "skill": "junk", "into": "discard", "count": 2, "to": "enemies"}])");

  CHECK(fight.at_end("a", "cards/0") ==
        R"({"card":1,"fields":{"cost":6,"power":1},"pile":"deck","rank":2,"skill":"cut"})");
  CHECK(fight.at_end("a", "cards/1") ==
        R"({"card":2,"fields":{"cost":0,"power":1},"pile":"spent","rank":2,"skill":"cut"})");
  CHECK(cards_of(fight, 1) == Lines{"discard junk", "discard junk"});
}

TEST_CASE("formulas count and add up cards, for any unit, and a maximum follows them") {
  Scenario fight = acting_on(R"({"deck": ["junk", "cut", "smash"]})", R"json([
    {"action": "damage", "amount": "count(cards(self, 'deck'), has_tag(each, 'attack')) + count(cards(target, 'deck'))"},
    {"action": "damage", "amount": "sum(all, highest(cards(each, 'deck'), each.power))"},
    {"action": "move_card", "cards": "deck"}])json");
  fight.set("/ruleset/attributes/max_hp", R"json({"derived": "count(cards(self, 'deck'))"})json");

  CHECK(fight.damage() == Lines{"2", "14"});
  CHECK(fight.fields("max_hp_changed", {"max_hp"}) == Lines{"102", "101", "100"});
}

TEST_CASE("triggers hear a card move, and read and move that card") {
  Scenario fight = acting_on(R"({"deck": ["junk", "smash"]})",
                             R"([{"action": "draw", "from": "deck", "into": "hand", "count": 2}])");
  fight.set("/ruleset/buffs/eager", R"json({"triggers": [
    {"on": "card_moved", "target": "self", "if": "event.into == 'hand' && has_tag(event, 'attack')", "actions": [
      {"action": "damage", "to": "enemies", "amount": "event.card.power"},
      {"action": "move_card", "cards": "event.card", "into": "spent"}]}]})json");
  fight.set("/party/units/0/passives", R"(["eager"])");

  CHECK(fight.damage() == Lines{"14"});
  CHECK(cards_of(fight) == Lines{"hand junk", "spent smash"});
}

TEST_CASE("'cast' takes the skill of a card or of an event, with that card's numbers") {
  Scenario fight = acting_on(R"({"deck": [{"skill": "cut", "rank": 2}]})", R"([
    {"action": "cast", "skill_of": {"from": "deck"}}, {"action": "cast", "skill_of": "spent"}])");
  fight.set("/ruleset/buffs/echo", R"json({"triggers": [{"on": "cast", "source": "self",
    "if": "event.depth == 0 && has_tag(event, 'attack')", "actions": [{"action": "cast", "skill_of": "event"}]}]})json");
  fight.set("/party/units/0/passives", R"(["echo"])");

  CHECK(fight.damage() == Lines{"12", "12"});
  CHECK(cards_of(fight) == Lines{"deck cut"});
}

TEST_CASE("a card that casts itself stops at the limit") {
  Scenario fight = holding(R"({"hand": ["cut"]})");
  fight.set("/ruleset/skills/cut/actions", R"([{"action": "cast", "skill_of": "card"}])");

  CHECK(fight.log({"cast"}).size() == 64);
  CHECK(fight.fields("warning", {"reason"}) == Lines{"cast_limit"});
}

TEST_CASE("a skill's input can't pick its own card") {
  Scenario fight = holding(R"({"hand": ["cut", "junk"]})");
  fight.set("/ruleset/skills/cut/inputs", R"({"toss": {"kind": "cards", "cards": {"from": "hand"}}})");
  fight.set("/ruleset/skills/cut/actions", R"([{"action": "move_card", "cards": "input.toss", "into": "spent"}])");
  CHECK(cards_of(fight) == Lines{"discard cut", "spent junk"});

  CHECK(fight.set("/party/units/0/cards/hand", R"(["cut"])").log({"cast"}).empty());
}

TEST_CASE("piles outlast a death and a change of form, and a summon brings its own") {
  Scenario fight = acting_on(R"({"deck": ["junk"]})", R"([
    {"action": "summon", "template": "imp"}, {"action": "transform", "to": "self", "template": "imp"},
    {"action": "damage", "to": "self", "amount": 500}])");
  fight.set("/ruleset/piles/deck/shuffled", "true");
  fight.set("/ruleset/templates/imp", R"({"attributes": {"max_hp": 5}, "cards": {"deck": ["cut"]}})");

  CHECK(fight.log({"shuffle", "death"}) == Lines{"a shuffles deck", "imp#1 shuffles deck", "a dies"});
  CHECK(cards_of(fight) == Lines{"deck junk"});
  CHECK(fight.fields("summon", {"units/0/cards/0/skill"}) == Lines{"cut"});
}

TEST_CASE("a weighted unit and a behaviour tree choose among cards") {
  Scenario fight = holding(R"({"hand": ["cut", {"skill": "cut", "fields": {"cost": 3, "power": 8}}]})");
  fight.set("/party/units/0/choose", R"("weighted")").set("/ruleset/skills/cut/weight", R"("card.cost - 1")");
  CHECK(fight.damage() == Lines{"8"});

  Scenario tree = holding(R"({"hand": ["cut", "smash"]})");
  tree.set("/ruleset/behaviours/big", R"({"node": "cast", "skill": "smash"})")
      .set("/party/units/0/behaviour", R"("big")");
  CHECK(tree.log({"cast", "skip"}) == Lines{"a casts smash", "b skips: no_usable_skill"});
}

TEST_CASE("a battle has at most 10,000 cards") {
  CHECK(holding(R"({"deck": [{"skill": "junk", "count": 10000}, "cut"]})").refusal() == Mentions{"too many"});
  CHECK(holding(R"({"hand": [{"skill": "junk", "count": 4}]})").refusal() == Mentions{"/cards", "at most 3"});
  const Scenario fight = acting_on(R"({"deck": [{"skill": "junk", "count": 9999}]})",
                                   R"([{"action": "create_card", "skill": "cut", "into": "spent", "count": 2}])");
  CHECK(fight.log({"card_created", "warning"}) == Lines{"a gets cut in spent", "warning"});
}

TEST_CASE("a misspelt pile or field, and a card where there is none, are refused") {
  const auto refusal_of = [](std::string_view action) {
    return acting_on("{}", "[" + std::string(action) + "]").refusal();
  };
  CHECK(holding(R"({"hnad": []})").refusal() == Mentions{"/cards/hnad", "'hand'"});
  CHECK(refusal_of(R"({"action": "shuffle", "pile": "dekc"})") == Mentions{"/pile", "'deck'"});
  CHECK(refusal_of(R"json({"action": "heal", "amount": "count(cards(self, 'hnad'))"})json") == Mentions{"'hand'"});
  CHECK(refusal_of(R"({"action": "heal", "amount": "card.pwoer"})") == Mentions{"'power'"});
  CHECK(refusal_of(R"({"action": "change_card", "cards": "card", "fields": {"cots": 1}})") == Mentions{"'cost'"});
  CHECK(refusal_of(R"({"action": "move_card", "cards": "event.card"})") == Mentions{"'event' has no meaning"});
  CHECK(holding("{}").set("/ruleset/buffs/odd/shield", R"("card.cost")").refusal() ==
        Mentions{"'card' has no meaning"});
}

TEST_CASE("an interrupted card gives no charge back to a skill of the same name") {
  Scenario fight = holding(R"({"hand": ["brew"]})");
  fight.set("/ruleset/skills/brew", R"({"windup": 1, "charges": 1, "when_interrupted": {"refund_cooldown": true}})");
  fight.set("/ruleset/skills/kick/actions", R"([{"action": "interrupt"}])");
  fight.set("/party/units/0/skills", R"(["brew"])").set("/enemy/units/0/skills", R"(["kick"])");

  CHECK(fight.fields("interrupt", {"skill"}) == Lines{"brew"});
  CHECK(fight.log({"skill_changed"}).empty());
}

TEST_CASE("rules under which a player's options would show hidden cards are refused") {
  const auto offering = [](std::string_view cards) {
    Scenario fight = holding("{}");
    return fight.set("/ruleset/skills/cut/inputs/pick/kind", R"("cards")")
        .set("/ruleset/skills/cut/inputs/pick/cards", cards)
        .refusal();
  };
  CHECK(offering(R"({"from": ["hand", "discard"]})").empty());
  CHECK(offering(R"({"from": "discard", "of": "enemies"})").empty());
  CHECK(offering(R"({"from": "deck", "top": 3})") == Mentions{"/skills/cut/inputs/pick: ", "'deck'", "'ask'"});
  CHECK(offering(R"({"from": "hand", "of": "enemies"})") == Mentions{"/skills/cut/inputs/pick: ", "'hand'"});
  CHECK(holding("{}").set("/ruleset/piles/deck/playable", "true").refusal() ==
        Mentions{"/piles/deck/playable: ", "'nobody'"});
}

}  // namespace
}  // namespace riposte::test
