#include "tests/support/random_battlefield.hpp"

namespace riposte::test {
namespace {

Grammar timing_and_space() {
  return {
      {"amount", {R"j("distance(self, target) * 3 + threat(target, self)")j"}},
      {"condition",
       {R"("self.from_home > 1")", R"("wave > 1")", R"("self.terrain == 'wood'")",
        R"j("has_tag(self.terrain, 'cover')")j"}},
      {"selector", {R"({"from": "<pool>", "range": <small>, "count": 2})", R"("enemies")"}},
      {"stages",
       {R"(, "windup": <small>)", R"(, "windup": 1, "recovery": 1)", R"(, "channel": {"turns": <small>})",
        R"(, "windup": 1, "channel": {"turns": 3, "every": 2})",
        R"(, "windup": <count>, "channel": {"turns": <count>, "every": <count>}, "recovery": <count>)"}},
      {"retarget", {R"(, "lost_target": "retarget")"}},
      {"when_interrupted",
       {R"(, "when_interrupted": {"resumes": true})", R"(, "when_interrupted": {"resists": 1})",
        R"(, "when_interrupted": {"refund": 0.5, "refund_cooldown": true})"}},
      {"shape", {"circle", "cross", "line", "cone"}},
      {"area", {R"(, "area": {"shape": "<shape>", "size": <small>, "affects": "<pool>"})"}},
      {"range",
       {R"(, "range": <small>)", R"(, "range": 4, "sight": false)", R"(, "range": <small>, "aim": "cell")",
        R"(, "range": 3, "min_range": 2)"}},
      {"skill_keys",
       {R"("target": <selector><stages><retarget?><when_interrupted?><range?><area?>, "cost": {"mp": 2})",
        R"("target": {"from": "enemies", "count": 1}<range><area?><stages?>, "cooldown": 1)",
        R"("target": <selector><range><area?><cost?><cooldown?>)"}},
      {"plain_skill",
       {R"({<skill_keys>, "actions": [<field_action+>]})", R"({<skill_keys>, "actions": [<aimed_action>, <action>]})"}},
      {"aimed_action",
       {R"({"action": "teleport", "to": "self"})",
        R"({"action": "projectile", "flight": "<flight>", "at_aim": true, "speed": <small>, "then": [<action>]})"}},
      {"flight", {"straight", "piercing"}},
      {"zone_keys", {"", R"(, "rounds": <small>)", R"(, "rounds": 1)", R"(, "trap": true)"}},
      {"any_cell", {"[<small>, <small>]", R"(["self.x + 1", "self.y"])", "[0, 0]", "[40, 1]"}},
      {"field_action",
       {R"({"action": "push", "to": <selector>, "cells": <shift>})",
        R"({"action": "push", "to": "enemies", "cells": 3})",
        R"({"action": "teleport", "to": <selector>, "at": <any_cell>})",
        R"({"action": "zone", "buff": "<buff>"<area?><zone_keys>})",
        R"({"action": "zone", "buff": "<buff>", "at": <any_cell><area><zone_keys>})",
        R"({"action": "projectile", "to": <selector>, "speed": <small>, "then": [<action>]})",
        R"({"action": "projectile", "to": <selector>, "flight": "<flight>", "speed": <small>, "values": {"power": "self.hp"},
            "then": [{"action": "damage", "amount": "power / 4 + self.atk"}]})",
        R"({"action": "interrupt", "to": "enemies", "priority": <small>})",
        R"({"action": "threat", "to": <selector>, "amount": <amount>})",
        R"({"action": "threat", "to": <selector>, "forget": true})",
        R"({"action": "cue", "to": <selector>, "name": "flash"})"}},
      {"action", std::vector<std::string_view>(12, "<field_action>")},
      {"event_with_source",
       {R"("on": "move", "target": "<whose>")", R"("on": "collide", "target": "<whose>")",
        R"("on": "windup", "source": "<whose>")", R"("on": "impact", "target": "<whose>")",
        R"("on": "interrupt", "target": "<whose>")"}},
      {"other_event", {R"("on": "wave_start")"}},
      {"states", {R"(, "states": ["rooted"])"}},
      {"exclusive", {R"(, "carries_over": true)"}},
  };
}

Grammar trees_and_dungeons() {
  return {
      {"leaf",
       {R"({"node": "cast"<action_if?>})", R"({"node": "cast", "skill": <skill>})",
        R"j({"node": "cast", "to": {"from": "enemies", "highest": "threat(self, target)"}})j", R"({"node": "move"})",
        R"({"node": "move", "away": true, "within": <small>})", R"({"node": "move", "goal": "patrol"})",
        R"({"node": "move", "goal": "home"<action_if?>})", R"({"node": "move", "at": <any_cell>})",
        R"({"node": "condition", "if": <condition>})", R"({"node": "wait", "if": <condition>})"}},
      {"branch", {"selector", "sequence", "random"}},
      {"node", {"<leaf>", "<leaf>", R"({"node": "<branch>", "children": [<leaf>, <node>]})"}},
      {"tree", {R"({"node": "selector", "children": [<node+>, {"node": "cast"}, {"node": "move"}]})"}},
      // Floor on every grid.
      {"floor_cell", {"[0, 0]", "[2, 0]", "[0, 1]", "[2, 1]"}},
      {"tile", {".", ".", ".", ".", "#", "#", "f", "~"}},
      {"pass_through", {R"(, "pass_through": "allies")"}},
      {"tiles", {"<tile><tile><tile>"}},
      {"grid",
       {R"(["P<tile>.<tiles>", ".<tile>.<tiles>", "<tiles><tiles>", "<tiles><tile>EE"])",
        R"(["...<tiles>", ".#.<tiles>", "<tiles>..."])", R"(["PPP#", "EEE<tile>"])"}},
      {"terrain", {R"(, "grid": <grid>)", R"(, "grid": <grid>)", R"(, "grid": <grid>)", R"(, "grid": <grid>)", ""}},
      {"start", {R"(, "at": <floor_cell>)"}},
      {"mind", {R"(, "behaviour": "t0")", R"(, "behaviour": "t1", "patrol": [<floor_cell+>])"}},
      {"respawn",
       {"", R"(, "respawn": {"rounds": 0, "times": 1})", R"(, "respawn": {"rounds": <count>, "times": <count>})",
        R"(, "respawn": {"rounds": <small>})"}},
      {"unit_extras", {R"("xp_reward": "self.level * 40", "loot": "chest"<start?><mind?><respawn?>)"}},
      {"newcomer", {R"({"template": "<template>", <unit_extras>})"}},
      {"reserve", {R"(, {"template": "<template>", "bench": true})"}},
      {"wave", {R"({"units": [<newcomer+><reserve?>]})"}},
      {"waves", {"", R"(, "waves": [<wave+>])"}},
      {"objective",
       {R"(, "victory": "rounds_done >= 5")", R"(, "victory": "self.x == 2", "only_by_victory": true)",
        R"(, "defeat": "self.hp == 0")"}},
  };
}

constexpr std::string_view kBattlefield = R"j({
  "encounter": {"loot": "chest"<terrain><waves><objective?>},
  "ruleset": {
    "battle": {"move": <small>, "threat": {"healing": 0.5}, "level_curve": "20 * level"<pass_through?>,
               "results": {"stars": "won * (1 + (count(team.dead) == 0))"},
               "score": [{"on": "damage", "points": 1}, {"on": "death", "points": 2}]},
    "states": {"rooted": {"roots": true}},
    "terrains": {"wood": {"symbol": "f", "cost": 2, "tags": ["cover"], "buff": "<buff>"},
                 "water": {"symbol": "~", "passable": false}},
    "skills": {"hit": {"range": <small>}},
    "behaviours": {"t0": <tree>, "t1": <tree>},
    "loot": {"chest": {"rolls": <small>, "entries": [{"item": "gold", "count": "random(1, 9)"}, {"weight": 2}]}}}})j";

}  // namespace

void add_battlefield(Grammar& grammar) {
  for (const auto part : {timing_and_space, trees_and_dungeons}) add_alternatives(grammar, part());
}

void declare_battlefield(Json& request, const Grammar& grammar, Dice& dice) {
  merge_into(request, Json::parse(expand(grammar, kBattlefield, dice)));
  merge_into_units(request, grammar, "{<unit_extras>}", dice);
}

}  // namespace riposte::test
