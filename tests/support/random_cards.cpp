#include "tests/support/random_cards.hpp"

namespace riposte::test {
namespace {

Grammar turns_and_inputs() {
  return {
      {"first", {R"(, "first": "enemy")"}},
      {"flow",
       {R"("order": {"mode": "sides"<first?>})", R"("order": {"mode": "sides", "by": "self.hp"})",
        R"("order": {"mode": "alternate"<first?>})", R"("order": {"mode": "alternate"}, "choices": "round_start")"}},
      {"prompt", {"unit", "side"}},
      {"fewest", {"", R"(, "min": 0)", R"(, "min": 1, "auto": <small>)"}},
      {"number",
       {R"({"kind": "number", "max": <count>})",
        R"j({"kind": "number", "min": 1, "max": 9, "auto": "random(0, 9)"})j"}},
      {"mode",
       {R"j({"kind": "mode", "modes": ["soft", {"mode": "hard", "if": "round > 1", "score": "random(-1, 1)"}]})j"}},
      {"units", {R"({"kind": "units", "units": <selector><fewest>})"}},
      {"open_cards",
       {R"("hand")", R"({"from": ["hand", "discard"], "highest": "card.power", "count": <small>})",
        R"({"from": "discard", "of": "enemies", "random": true})"}},
      {"cell",
       {R"({"kind": "cell", "range": <small>, "free": true})", R"({"kind": "cell", "range": 2, "near": [0, 0]})"}},
      {"otherwise", {R"(, "else": [<action>])"}},
      {"ask",
       {R"({"action": "ask", "inputs": {"way": <mode>, "n": <number>}<card_holder?><otherwise?>, "then": [
            {"action": "damage", "to": "enemies", "amount": "input.n", "if": "input.way == 'hard'"}, <action>]})",
        R"({"action": "ask", "inputs": {"them": <units>}<otherwise?>, "then": [
            {"action": "damage", "to": "input.them", "amount": <amount>}]})",
        R"({"action": "ask", "inputs": {"pick": {"kind": "cards", "cards": <cards><fewest>}}<card_holder?>, "then": [
            {"action": "move_card", "cards": "input.pick", "into": "<pile>"}]})"}},
      {"action", {"<ask>", "<ask>", "<ask>"}},
      {"pace",
       {R"("ends_turn": false)", R"("ends_turn": false)", R"("ends_turn": false, "accuracy": "70%")",
        R"("played_to": "<pile>")", R"("cut_in": true)",
        R"("windup": 1, "when_interrupted": {"refund_cooldown": true})", R"("channel": {"turns": 2})"}},
      {"card_keys", {R"("target": <selector>, "fields": {"price": <small>, "power": 7}, <pace>)"}},
      {"card_skill",
       {R"({<card_keys>, "cost": {"mp": "card.price"}, "actions": [{"action": "damage", "amount": "card.power * card.rank"}, <card_action>]})",
        R"({<card_keys>, "tags": ["spell"], "actions": [<action>, {"action": "move_card", "cards": "card"<card_holder?><into?>}]})",
        R"({<card_keys>, "inputs": {"n": <number>, "m": <number>}, "cost": {"mp": "input.n + input.m"}, "actions": [
            {"action": "damage", "amount": 2, "hits": "paid.mp"}, <ask>]})",
        R"j({<card_keys>, "inputs": {"way": <mode>, "them": <units>}, "actions": [
            {"action": "heal", "to": "input.them", "amount": "count(input.them) + input.them.level"}, <action>]})j",
        R"({<card_keys>, "inputs": {"pick": {"kind": "cards", "cards": <open_cards><fewest>}}, "actions": [
            {"action": "change_card", "cards": "input.pick", "fields": {"power": "input.pick.power + 1"}},
            {"action": "move_card", "cards": "input.pick"<into?>}]})"}},
      {"skill", {R"("c0")", R"("c1")"}},
      {"last_card_skill", {"<card_skill>", R"({<card_keys>, "inputs": {"spot": <cell>}, "actions": [
            {"action": "teleport", "to": "self", "at": ["input.spot.x", "input.spot.y"]}]})"}},
  };
}

Grammar cards_in_piles() {
  return {
      {"pile", {"deck", "deck", "hand", "hand", "discard"}},
      {"into", {R"(, "into": "<pile>")", R"(, "into": "<pile>"<end>)"}},
      {"end", {R"(, "at": "top")", R"(, "at": "random")"}},
      {"card_holder", {R"(, "to": <selector>)"}},
      {"cards",
       {"<open_cards>", R"({"from": "<pile>"})", R"({"from": "deck", "top": 3, "lowest": "card.price"})",
        R"({"from": "<pile>", "of": "<pool>", "random": true, "count": <small>})",
        R"({"from": ["deck", "hand"], "where": "card.power > 0", "count": "all"})"}},
      {"with_each",
       {R"(, "then": [{"action": "change_card", "cards": "card", "fields": {"price": 0}}])",
        R"(, "then": [{"action": "move_card", "cards": "card"<into?>}])", R"(, "then": [<action>])"}},
      {"card_action",
       {R"({"action": "draw", "from": "<pile>"<into>, "count": <small><card_holder?><with_each?><otherwise?>})",
        R"({"action": "move_card", "cards": <cards><into><card_holder?><with_each?>})",
        R"({"action": "move_card", "cards": <cards>, "to": "self"<into?>})",
        R"({"action": "create_card", "skill": <card>, "rank": <small><into><card_holder?><with_each?>})",
        R"({"action": "create_card", "copy": {"from": "<pile>", "of": <selector>}<into>})",
        R"({"action": "change_card", "cards": <cards>, "rank": <small><card_holder?>})",
        R"({"action": "change_card", "cards": <cards>, "fields": {"power": "card.power + 0.5", "price": 1}})",
        R"({"action": "shuffle", "pile": "<pile>"<card_holder?>})",
        R"({"action": "shuffle", "pile": "<pile>", "from": "<pile>"})",
        R"j({"action": "cast", "skill_of": <cards>, "if": "chance(50%)"})j"}},
      {"action", std::vector<std::string_view>(10, "<card_action>")},
      {"amount", {R"j("count(cards(target, 'hand')) + sum(cards(self, 'discard'), each.power)")j"}},
      {"modifier",
       {R"j({"attribute": "max_hp", "add": "count(cards(self, 'hand')) + highest(cards(self, 'discard'), each.rank)"})j"}},
      {"event_with_source",
       {R"("on": "card_moved", "target": "<whose>")", R"("on": "card_created", "target": "<whose>")",
        R"("on": "card_changed", "target": "<whose>")", R"("on": "shuffle", "target": "<whose>")"}},
      {"trigger",
       {R"({"on": "card_moved", "target": "<whose>", "limit": {"round": 2}<immediate?>, "actions": [
            {"action": "move_card", "cards": "event.card"<into?><card_holder?>}]})",
        R"({"on": "cast", "source": "<whose>", "limit": {"round": 1}, "actions": [{"action": "cast", "skill_of": "event"}]})",
        R"({"on": "death", "target": "<whose>", "actions": [<ask>, <card_action>]})"}},
      {"card", {"<skill>", R"("c0")", R"("c1")", R"("c2")"}},
      {"entry",
       {"<card>", R"({"skill": <card>, "count": <small>})",
        R"({"skill": <card>, "rank": 2, "fields": {"power": 20}})"}},
      {"held",
       {R"({"deck": [<entry+>, <entry+>], "hand": [<card+>]})", R"({"deck": [<entry+>], "discard": [<entry>]})"}},
      {"holding", {R"({"cards": <held>})", R"({"cards": <held>})", "{}"}},
      {"shuffled", {"true", "true", "false"}},
      {"overflow", {R"(, "overflow": "<pile>")"}},
  };
}

constexpr std::string_view kCardRules = R"j({"ruleset": {
  "battle": {"max_acts": <small>, "cut_in_prompt": "<prompt>", "passives": ["drawing"]},
  "piles": {"deck": {"visible_to": "nobody", "shuffled": <shuffled>, "refill": "discard", "size": 18},
            "hand": {"visible_to": "side", "playable": true, "played_to": "<pile>", "size": 4<overflow?>},
            "discard": {"visible_to": "all"}},
  "skills": {"c0": <card_skill>, "c1": <card_skill>, "c2": <last_card_skill>},
  "buffs": {"drawing": {"triggers": [{"on": "turn_start", "source": "self", "actions": [
    {"action": "draw", "from": "deck", "into": "hand"}]}]}},
  "templates": {"imp": <holding>}}})j";

}  // namespace

void add_cards(Grammar& grammar) {
  for (const auto part : {turns_and_inputs, cards_in_piles}) add_alternatives(grammar, part());
}

void declare_cards(Json& request, const Grammar& grammar, Dice& dice) {
  merge_into(request, Json::parse(expand(grammar, kCardRules, dice)));
  merge_into_units(request, grammar, "<holding>", dice);
}

}  // namespace riposte::test
