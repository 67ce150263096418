#include "tests/support/random_mechanics.hpp"

namespace riposte::test {
namespace {

Grammar formulas_and_actions() {
  return {
      {"amount",
       {R"j("curve(self.level) * base_power")j", R"j("sum(team, each.str) + self.marks + battle.tide")j",
        R"j("halved(target.hp)")j"}},
      {"condition",
       {R"j("count(enemies, each.row == 1) > 1")j", R"j("!has_state(self, 'stun')")j",
        R"j("count(enemies, each.intent == 'hit') > 0")j"}},
      {"selector",
       {R"({"from": "<pool>", "bench": true, "count": 1, "else": "self"})",
        R"({"from": "<pool>", "random": true, "weight": <measure>})"}},
      {"variable", {"marks", "morale", "tide"}},
      {"template", {"imp", "ogre"}},
      {"shift", {"-1", "1", "2"}},
      {"summon_keys",
       {"", R"(, "lifetime": {"turns": <small>})", R"(, "lifetime": {"rounds": <small>}, "bound": false)",
        R"(, "replace_oldest": true)"}},
      {"move", {R"(, "move": true)"}},
      {"action",
       {R"({"action": "let", "values": {"roll": "1 + round"}, "then": [{"action": "heal", "to": <selector>, "amount": "roll"}]})",
        R"({"action": "pick", "options": [{"weight": 2, "actions": [<action>]}, {"actions": [<action>]}]})",
        R"({"action": "set_variable", "to": <selector>, "variable": "<variable>", "add": <shift>})",
        R"({"action": "resource", "to": <selector>, "resource": "points", "amount": <shift>})",
        R"({"action": "add_buff", "to": <selector>, "buff": "<wide_buff>"})",
        R"({"action": "add_buff", "to": <selector>, "buff": "<buff>", "values": {"v": <small>}})",
        R"({"action": "change_buff", "to": <selector>, "buff": "b0", "stacks": <shift>})",
        R"({"action": "change_buff", "to": <selector>, "tag": "hot", "turns": <shift>, "rounds": <shift>})",
        R"({"action": "copy_buff", "to": <selector>, "buff": "<buff>", "onto": <selector><move?>})",
        R"({"action": "grant_skill", "to": <selector>, "skill": <skill>})",
        R"({"action": "revoke_skill", "to": <selector>, "skill": <skill>})",
        R"({"action": "change_skill", "to": <selector>, "cooldown": <shift>, "rank": 1})",
        R"({"action": "extra_turn", "to": <selector>})",
        R"({"action": "shift_turn", "to": <selector>, "amount": <shift>})",
        R"({"action": "reset_intent", "to": <selector>})",
        R"({"action": "switch", "to": <selector>})",
        R"({"action": "reposition", "to": <selector>, "row": <small>, "slot": <small>})",
        R"j({"action": "flee", "to": <selector>, "if": "chance(30%)"})j",
        R"({"action": "summon", "template": "<template>", "cap": 1<summon_keys>})",
        R"({"action": "transform", "to": <selector>, "template": "<template>"})",
        R"({"action": "transform", "to": <selector>})"}},
  };
}

Grammar skills_buffs_and_units() {
  return {
      {"wide_buff", {"banner", "weather"}},
      {"cost", {R"(, "cost": {"hp": 8})", R"(, "cost": {"points": 1})"}},
      {"cooldown",
       {R"(, "charges": <small>, "recharge": <small>)", R"(, "start_cooldown": 1)",
        R"(, "cut_in": true, "charges": 2)"}},
      {"basic",
       {R"(, "priority": <shift>, "weight": <small>)", R"(, "passives": ["<buff>"])",
        R"(, "passives": ["<wide_buff>"])", R"(, "tags": ["spell"])"}},
      {"event_with_source",
       {R"("on": "enter", "source": "<whose>")", R"("on": "leave", "source": "<whose>")",
        R"("on": "variable", "target": "<whose>")", R"("on": "transform", "target": "<whose>")"}},
      {"interception",
       {R"("before": "hit", "target": "<whose>", "redirect": "self")",
        R"("before": "hit", "target": "self", "cancel": true)",
        R"("before": "damage", "target": "self", "redirect": "event.source")",
        R"("before": "buff_added", "target": "self", "redirect": "event.source")",
        R"("before": "cast", "source": "<whose>", "cancel": true)"}},
      {"limit", {R"(, "every": 2)"}},
      {"states",
       {R"(, "states": ["taunting"])", R"(, "states": ["hidden", "sealed"])", R"(, "states": ["charmed"])",
        R"(, "states": ["provoked"])"}},
      {"exclusive",
       {R"(, "bound": true)", R"(, "survives_death": true)", R"(, "ends_on_leave": true)", R"(, "skills": [<skill>])",
        R"(, "dispellable": false)"}},
      {"passives", {R"(, "passives": ["<wide_buff>"])"}},
      {"starting_buffs", {R"(, "buffs": [{"buff": "b0", "stacks": <small>}])"}},
      {"equipment", {R"(, "equipment": [{"attributes": {"str": <small>}, "skills": [<skill>]}])"}},
      {"wound",
       {R"(, "choose": "weighted")", R"(, "row": 2)", R"(, "shows_intent": true)",
        R"(, "shows_intent": true, "choose": "weighted")"}},
      {"more_party", {R"(, {"id": "p2", "owner": "p1", <unit>}, {"id": "p3", "owner": "p1", "bench": true, <unit>})"}},
      {"covers", {"team", "enemies", "all"}},
      {"wide",
       {R"({"covers": "<covers>", "values": {"v": 4}<modifiers?><shield?>, "triggers": [<trigger>]})",
        R"({"covers": "<covers>", "values": {"v": 4}, "duration": {"rounds": <small>}<modifiers?><shield?>})"}},
      {"flow",
       {R"("choices": "turn")", R"("choices": "round_start")", R"("order": {"mode": "gauge", "turn_cost": 3})",
        R"j("order": {"mode": "sorted", "roll": "random(0, 3)", "preview": true})j",
        R"("choices": "round_start", "order": {"mode": "sorted", "with_fallen": true, "preview": true})"}},
      {"bench", {"", R"(, "field_size": 1)", R"(, "field_size": 2, "replace": "round_end")"}},
      {"counting", {R"(, "extra_turns_count_down": true)"}},
  };
}

Grammar shared_pieces() {
  return {
      {"count", {R"("self.level")", R"("round - 1")", R"j("count(enemies)")j"}},
      {"amount", {R"("self.攻击")"}},
      {"selector", {R"({"from": "<pool>", "random": true, "count": <count>, "else": null})"}},
      {"action",
       {R"({"action": "repeat", "times": <count>, "actions": [<action>]<action_if?>})",
        R"({"action": "run", "list": "afflict", "to": <selector>, "arguments": {"power": <amount>, "status": "<buff>"}})",
        R"({"action": "run", "list": 7, "arguments": {"times": <count>}, "description": "A list within a list."})",
        R"({"action": "remove_buff", "to": <selector>, "tag": "hot", "count": <count>})",
        R"({"action": "add_buff", "to": <selector>, "buff": "heir"})",
        R"({"action": "summon", "template": 1001, "cap": <count>})"}},
      {"cooldown",
       {R"(, "cooldown": <count>, "start_cooldown": <count>)", R"(, "charges": <count>, "recharge": <count>)"}},
      {"limit", {R"(, "limit": {"round": <count>}, "every": <count>)"}},
      {"cost", {R"(, "cost": {"rage": "self.level * 2", "mp": null})"}},
      {"wound", {R"(, "hp": "self.max_hp * 40%")"}},
      {"equipment", {R"(, "equipment": ["charm+"])"}},
  };
}

Grammar lines_and_deaths() {
  return {
      {"lines", {R"(, "lines": {})", R"(, "lines": {"size": <small>})"}},
      {"death_check", {R"(, "death_check": {})", R"(, "death_check": {"order": "self.speed", "one_by_one": true})"}},
      {"neighbours", {"ahead", "behind", "adjacent"}},
      {"whose", {"<neighbours>"}},
      {"selector",
       {R"({"from": "<neighbours>", "count": <small>, "else": "enemies"})",
        R"({"from": "<pool>", "with_dead": true, "random": true})",
        R"({"from": "enemies", "count": 1, "ignores": ["taunting", "hidden", "aloof"]})"}},
      {"amount", {R"j("sum(<neighbours>, each.str) + adjacent(self, target) + target.overkill")j"}},
      {"summon_keys", {R"(, "slot": "self.slot")", R"(, "row": <small>, "slot": <small>)"}},
      {"action",
       {R"({"action": "damage", "to": <selector>, "amount": <amount>, "strike_back": <amount><damage_type?><then?>})",
        R"({"action": "damage", "to": <selector>, "amount": <amount>, "ignores_shields": true})",
        R"({"action": "heal", "to": {"from": "<neighbours>", "of": "target", "count": "all"}, "amount": <amount>})"}},
      {"states", {R"(, "states": ["aloof"])"}},
      {"after", {"death_pass", "death_check"}},
      {"trigger",
       {R"({"on": "damage", "target": "<whose>", "after": "<after>"<checks>, "actions": [<reply>]})",
        R"({"on": "death", "target": "allies", "after": "<after>"<checks>, "actions": [<reply>]})"}},
  };
}

Grammar buffs_as_data() {
  return {
      {"amount", {R"j("sum(buffs(target), each.v * each.stacks + each.turns + each.caster.level)")j"}},
      {"condition",
       {R"j("has_tag(self, 'lit')")j",
        R"j("count(enemies, count(buffs(each), has_tag(each, 'hot') && each.caster == self) > 0) > 0")j"}},
      {"tags", {R"(, "tags": ["hot"], "gives_tags": ["lit"])"}},
      {"modifier",
       {R"j({"attribute": "max_hp", "add": "count(buffs(self)) + 3 * has_tag(self, 'lit') + count(adjacent)"})j"}},
      {"moment", {"turn_start", "damage", "death", "applied", "round_end"}},
      {"action",
       {R"({"action": "run_triggers", "to": <selector>, "tag": "hot", "on": "<moment>"})",
        R"({"action": "run_triggers", "to": <selector>, "buff": "<buff>", "caster": "self", "on": "<moment>"})"}},
      {"trigger", {R"({"on": "trigger", "source": "<whose>"<checks>, "actions": [{"action": "repeat_trigger"}]})"}},
  };
}

constexpr std::string_view kDefinitions = R"j({
  "battle": {<flow><bench><counting?><lines?><death_check?>},
  "constants": {"base_power": 4},
  "formulas": {"halved": {"parameters": ["n"], "formula": "n / 2"}},
  "tables": {"curve": {"rows": [1, 3, 6]}},
  "variables": {"marks": {"min": 0}, "morale": {"on": "side", "max": 3}, "tide": {"on": "battle"}},
  "resources": {"points": {"max": 5, "start": 3, "shared": true}},
  "states": {"taunting": {"draws": true}, "hidden": {"hides": true}, "sealed": {"forbids": ["spell"]},
             "charmed": {"swaps_sides": true}, "provoked": {"fixates": true}, "aloof": {"untargetable": true}},
  "attributes": {"攻击": {"default": 6}},
  "action_lists": {
    "afflict": {"parameters": ["power", "status"],
                "actions": [{"action": "damage", "amount": "power"}, {"action": "add_buff", "buff": "$status"}]},
    "7": {"parameters": ["times"], "actions": [{"action": "repeat", "times": "times", "actions": [
      {"action": "run", "list": "afflict", "to": "enemies", "arguments": {"power": "times", "status": "b0"}}]}]}},
  "skills": {"hit+": {"extends": "s2", "basic": true}},
  "items": {"charm+": {"extends": "charm", "attributes": {"str": 1}, "skills": ["hit+"]}},
  "buffs": {"banner": <wide>, "weather": <wide>, "heir": {"extends": "b0", "max_stacks": <count>, "values": {"v": 2}}},
  "templates": {"1001": {"extends": "ogre", "attributes": {"speed": 3}, "hp": "self.max_hp / 2"},
                "imp": {"attributes": {"max_hp": 9, "speed": 2, "str": 1}, "skills": ["hit"]<passives?>},
                "ogre": {"attributes": {"max_hp": 40, "speed": 1, "str": 3}, "skills": [<skill>, "hit"]<passives?>}}})j";

}  // namespace

void add_mechanics(Grammar& grammar) {
  for (const auto part : {formulas_and_actions, skills_buffs_and_units, shared_pieces, lines_and_deaths, buffs_as_data})
    add_alternatives(grammar, part());
}

void declare_mechanics(Json& ruleset, const Grammar& grammar, Dice& dice) {
  const Json definitions = Json::parse(expand(grammar, kDefinitions, dice));
  for (const Json& section : definitions.children()) {
    if (ruleset.find(section.key()) == nullptr) ruleset.set(section.key(), Json::object());
    for (const Json& entry : section.children()) ruleset.find_pointer("/" + section.key())->set(entry.key(), entry);
  }
}

}  // namespace riposte::test
