#include "tests/support/random_request.hpp"

#include <cstdlib>

#include "tests/support/grammar.hpp"
#include "tests/support/random_battlefield.hpp"
#include "tests/support/random_cards.hpp"
#include "tests/support/random_mechanics.hpp"

namespace riposte::test {
namespace {

// A new feature joins the property tests as one more alternative here. Every expansion must be a legal request.

Grammar formulas() {
  return {
      {"small", {"1", "2", "3"}},
      {"amount",
       {"0", "7", "12.5", "25", "60", "-5", R"("self.atk")", R"("self.atk * 150% - target.def")",
        R"j("random(1, 30)")j", R"("target.max_hp / 3")", R"j("20 / (target.mp - 10)")j",
        R"j("sqrt(self.hp) + mod(round, 3) ** 2")j", R"j("stacks(target, 'b0') * 9 + self.shield")j"}},
      {"condition",
       {R"j("chance(50%)")j", R"("self.hp < self.max_hp")", R"j("has_buff(self, '<buff>')")j", R"("round > 1")"}},
      {"measure", {R"("target.hp")", R"("target.speed")", R"("target.hp / target.max_hp")"}},
  };
}

Grammar actions() {
  return {
      {"pool", {"allies", "team", "enemies", "enemies", "all"}},
      {"selector",
       {R"("self")", R"("<pool>")", R"({"from": "<pool>", "random": true})", R"({"from": "enemies", "count": 1})",
        R"({"from": "<pool>", "lowest": <measure>, "count": <small>})",
        R"({"from": "<pool>", "where": "target.hp > 20", "highest": <measure>})"}},
      {"action_if", {R"(, "if": <condition>)"}},
      {"damage_type", {R"(, "type": "physical")"}},
      {"hits", {R"(, "hits": <small>)"}},
      {"then",
       {R"(, "then": [{"action": "heal", "to": "self", "amount": "event.amount / 2"}])", R"(, "then": [<action>])"}},
      {"action",
       {R"({"action": "damage", "to": <selector>, "amount": <amount><damage_type?><hits?><then?><action_if?>})",
        R"({"action": "damage", "to": "enemies", "amount": <amount><damage_type?>, "tags": ["hot"]})",
        R"({"action": "heal", "to": <selector>, "amount": <amount><action_if?>})",
        R"({"action": "resource", "to": <selector>, "resource": "<resource>", "amount": <amount>})",
        R"({"action": "add_buff", "to": <selector>, "buff": "<buff>"<action_if?>})",
        R"({"action": "add_buff", "to": <selector>, "buff": "<buff>"})",
        R"({"action": "add_buff", "to": <selector>, "buff": "b0", "stacks": <small>})",
        R"({"action": "remove_buff", "to": <selector>, "buff": "<buff>"})",
        R"({"action": "remove_buff", "to": <selector>, "tag": "hot", "count": <small>})",
        R"({"action": "revive", "to": {"from": "<pool>", "dead": true, "count": 1}, "amount": <amount>})",
        R"({"action": "if", "condition": <condition>, "then": [<action>], "else": [<action>]})"}},
  };
}

Grammar skills() {
  return {
      {"cost", {R"(, "cost": {"mp": 5})", R"(, "cost": {"mp": 2, "rage": 3})"}},
      {"cooldown", {R"(, "cooldown": <small>)"}},
      {"accuracy", {R"(, "accuracy": "60%")"}},
      {"basic", {R"(, "basic": true)"}},
      {"skill_keys", {R"("target": <selector><cost?><cooldown?><accuracy?><basic?>)"}},
      // Only s2 and s3 cast, and only s0 and s1, so there is no ring.
      {"plain_skill", {R"({<skill_keys>, "actions": [<action+>]})"}},
      {"casting_skill",
       {"<plain_skill>", R"({<skill_keys>, "actions": [{"action": "cast", "skill": "s0"}, <action>]})",
        R"({<skill_keys>, "actions": [<action>, {"action": "cast", "skill": "s1", "to": <selector>}]})"}},
      {"skill", {R"("s0")", R"("s1")", R"("s2")", R"("s3")"}},
  };
}

Grammar triggers() {
  return {
      {"whose", {"self", "self", "<pool>"}},
      {"event_with_source",
       {R"("on": "turn_start", "source": "<whose>")", R"("on": "turn_end", "source": "<whose>")",
        R"("on": "cast", "target": "<whose>")", R"("on": "damage", "target": "<whose>")",
        R"("on": "damage", "source": "<whose>")", R"("on": "heal", "target": "<whose>")",
        R"("on": "death", "target": "<whose>")", R"("on": "buff_added", "target": "<whose>")",
        R"("on": "resource", "target": "<whose>")", R"("on": "miss", "source": "<whose>")",
        R"("on": "revive", "target": "<whose>")", R"("on": "skip", "source": "<whose>")"}},
      {"other_event",
       {R"("on": "battle_start")", R"("on": "round_start")", R"("on": "round_end")", R"("on": "applied")",
        R"("on": "removed")", R"("on": "buff_removed", "target": "<whose>")"}},
      {"interception",
       {R"("before": "damage", "target": "<whose>", "amount": "event.amount * 60%")",
        R"("before": "damage", "target": "self", "cancel": true)",
        R"("before": "heal", "source": "<whose>", "amount": "event.amount - 5")",
        R"("before": "buff_added", "target": "self", "cancel": true)"}},
      {"limit", {R"(, "limit": {"round": <small>})", R"(, "limit": {"battle": <small>})"}},
      {"priority", {R"(, "priority": <small>)"}},
      {"immediate", {R"(, "immediate": true)"}},
      {"while_dying", {R"(, "while_dying": true)"}},
      {"checks", {"<action_if?><limit?><priority?>"}},
      {"reaction",
       {"<action>", "<action>", R"({"action": "cast", "skill": <skill>})", R"({"action": "revive", "amount": 9})",
        R"({"action": "set", "value": "v", "amount": "buff.v + buff.stacks"})"}},
      {"reply",
       {"<reaction>", R"({"action": "cast", "skill": <skill>, "to": "event.source"})",
        R"({"action": "damage", "to": "event.source", "by": "self", "amount": "buff.v"})"}},
      {"afterwards", {R"(, "actions": [<reaction>])"}},
      {"trigger",
       {R"({<event_with_source><checks><immediate?><while_dying?>, "actions": [<reply+>]})",
        R"({<event_with_source><checks><immediate?><while_dying?>, "actions": [<reply>]})",
        R"({<other_event><checks><while_dying?>, "actions": [<reaction>]})", "{<interception><checks><afterwards?>}"}},
  };
}

Grammar buffs() {
  return {
      {"buff", {"b0", "b1", "b2", "b3", "b4"}},
      {"duration",
       {"", R"(, "duration": {"turns": <small>})", R"(, "duration": {"rounds": <small>})",
        R"(, "duration": {"turns": 3, "rounds": <small>})"}},
      {"attribute", {"max_hp", "speed", "atk", "def", "str"}},
      {"group", {R"(, "group": "g")"}},
      {"change", {R"("add": -9)", R"("add": "buff.v")", R"("increase": "30%")", R"("multiply": 0.5)"}},
      {"modifier",
       {R"({"attribute": "<attribute>", <change><group?>})",
        R"({"attribute": "atk", "add": "self.max_hp - self.hp"})"}},
      {"modifiers", {R"(, "modifiers": [<modifier+>])"}},
      {"shield", {R"(, "shield": 15)", R"(, "shield": "buff.v")"}},
      {"states", {"", R"(, "states": ["stun"])", R"(, "states": ["silence"])"}},
      {"exclusive", {R"(, "exclusive": "stance", "rank": <small>)"}},
      {"tags", {R"(, "tags": ["hot"])"}},
      {"lifetime_and_triggers",
       {"<duration>", R"(<duration>, "triggers": [<trigger+>])", R"(<duration>, "triggers": [<trigger>])",
        R"(, "duration": {"uses": <small>}, "triggers": [<trigger+>])"}},
      {"buff_keys",
       {R"("values": {"v": "caster.atk / 2"}<modifiers?><shield?><states?><exclusive?><tags?><lifetime_and_triggers>)"}},
      {"reapply", {"refresh", "extend", "replace", "ignore", "separate"}},
      {"any_buff", {R"({"reapply": "<reapply>", <buff_keys>})"}},
  };
}

Grammar units() {
  return {
      {"resource", {"mp", "rage"}},
      {"passives", {R"(, "passives": ["<buff>"])", R"(, "passives": ["b1", "b2"])"}},
      {"starting_buffs", {R"(, "buffs": ["<buff>"])"}},
      {"equipment", {R"(, "equipment": ["charm"])"}},
      {"wound", {R"(, "hp": 1)"}},
      {"unit", {R"("level": <small>, "attributes": {"max_hp": <small>5, "speed": <small>, "str": <small>},
           "growth": {"str": 1.5}, "skills": [<skill>, "hit"]<passives?><starting_buffs?><equipment?><wound?>)"}},
      {"more_party", {R"(, {"id": "p2", <unit>})", R"(, {"id": "p2", <unit>}, {"id": "p3", <unit>})", ""}},
      {"more_enemies", {R"(, {"id": "e2", <unit>})", R"(, {"id": "e2", <unit>}, {"id": "e3", <unit>})", ""}},
  };
}

constexpr std::string_view kRequest = R"j({
  "ruleset": {
    "format": 1,
    "battle": {"max_rounds": 8, "max_chain": <small>0},
    "attributes": {"str": {}, "def": {"min": 0}, "atk": {"derived": "self.str * 3"},
                   "max_hp": {"derived": "self.str * 10"}},
    "resources": {"mp": {"max": "10 + self.str"}, "rage": {"max": 20, "start": 3}},
    "damage_types": {"physical": [{"name": "crit", "if": "chance(20%)", "amount": "amount * 2"},
                                  {"name": "armor", "amount": "amount * 10 / (10 + target.def)"}]},
    "items": {"charm": {"attributes": {"def": 4}, "passives": ["<buff>"]}},
    "skills": {"hit": {"basic": true, "actions": [{"action": "damage", "type": "physical", "amount": "self.atk"}]},
               "s0": <plain_skill>, "s1": <plain_skill>, "s2": <casting_skill>, "s3": <casting_skill>},
    "buffs": {"b0": {"reapply": "stack", "max_stacks": 5, <buff_keys>},
              "b1": <any_buff>, "b2": <any_buff>, "b3": <any_buff>, "b4": <any_buff>}},
  "party": {"units": [{"id": "p1", <unit>}<more_party>]},
  "enemy": {"units": [{"id": "e1", <unit>}<more_enemies>]}})j";

}  // namespace

Json random_request(std::uint64_t seed, Pieces pieces) {
  Grammar grammar;
  for (const auto part : {formulas, actions, skills, triggers, buffs, units}) grammar.merge(part());
  Dice dice{seed};
  if (pieces == Pieces::kCore) return Json::parse(expand(grammar, kRequest, dice));
  const bool on_battlefield = seed % 2 == 1;
  const bool with_cards = seed % 5 >= 2;
  add_mechanics(grammar);
  if (with_cards) add_cards(grammar);
  if (on_battlefield) add_battlefield(grammar);
  Json request = Json::parse(expand(grammar, kRequest, dice));
  declare_mechanics(*request.find_pointer("/ruleset"), grammar, dice);
  if (with_cards) declare_cards(request, grammar, dice);
  if (on_battlefield) declare_battlefield(request, grammar, dice);
  return request;
}

Request read_random(const Json& request) {
  Request read = read_request(request);
  read.bounds.work /= 40;
  return read;
}

int battles_to_try() {
  const char* asked = std::getenv("RIPOSTE_RANDOM_BATTLES");  // NOLINT(concurrency-mt-unsafe): one thread
  return asked == nullptr ? 150 : std::stoi(asked);
}

}  // namespace riposte::test
