#include <fmt/format.h>

#include <iterator>
#include <map>

#include "resolver/core/text.hpp"
#include "resolver/lint/emission.hpp"
#include "resolver/lint/warnings.hpp"

namespace riposte::lint {
namespace {

using enum EventType;

/// The types of event that only skills and triggers bring about, and all in ways that `emissions_of` follows.
EventMask fully_known(const Ruleset& rules) {
  EventMask known = mask_of(kDamage, kHeal, kRevive, kDeath, kCast, kHit, kVariable, kBuffChanged, kExtraTurn,
                            kTurnShifted, kSummon, kTrigger);
  if (!rules.battle.lines) known.add(kReposition);
  const bool costs = std::ranges::any_of(rules.skills, [](const Skill& skill) { return !skill.cost.empty(); });
  // An interrupt may give HP back.
  if (costs && rules.has_timing) known.remove(kHeal);
  const auto respawns = [](const UnitSpec& spec) { return spec.respawn.times.value > 0; };
  if (!rules.encounters.empty() || std::ranges::any_of(rules.templates, respawns)) known.remove(kRevive);
  if (!costs) known |= mask_of(kResource, kHpPaid);
  if (rules.battle.choices == BattleRules::Choices::kTurn) known.add(kDeclare);
  if (!rules.has_cut_ins) known.add(kCutIn);
  // Passives arrive with an event when they come with a skill, a form or a unit that enters.
  bool gains_passives = std::ranges::any_of(rules.skills, [](const Skill& skill) { return !skill.passives.empty(); });
  for (const Buff& buff : rules.buffs) gains_passives |= buff.is_wide();
  const auto gives_a_buff = [](const Terrain& terrain) { return terrain.buff != nullptr; };
  if (!gains_passives && std::ranges::none_of(rules.terrains, gives_a_buff)) known.add(kBuffAdded);
  return known;
}

/// Whether a skill may end up on units that its selectors do not name.
bool has_stray_targets(const Ruleset& rules) {
  bool casts_any = false;
  const auto look_at = [&](const ActionList& actions) {
    for_each_action(actions, [&](const Action& /*action*/, const Effects& effects) { casts_any |= effects.casts_any; });
  };
  for (const Skill& skill : rules.skills) look_at(skill.actions);
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) look_at(trigger.actions);
  }
  return casts_any || rules.steering.swapping != States::kNone ||
         std::ranges::any_of(rules.buffs, [](const Buff& buff) {
           return std::ranges::any_of(buff.triggers,
                                      [](const Trigger& trigger) { return trigger.redirect.has_value(); });
         });
}

std::map<EventType, std::vector<Emission>> all_emissions(const Ruleset& rules, Budget& budget) {
  std::map<EventType, std::vector<Emission>> by_type;
  const bool stray = has_stray_targets(rules);
  const auto add = [&](std::vector<Emission> emissions, bool may_be_run = false) {
    for (Emission& emission : emissions) {
      if (stray || may_be_run) emission.relations = kAnyRelation;
      emission.may_have_more_tags = may_be_run;
      by_type[emission.type].push_back(std::move(emission));
    }
  };
  for (const Skill& skill : rules.skills) add(emissions_of(skill, budget));
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) add(emissions_of(buff, trigger, budget));
  }
  // A trigger that an action runs has other units in its event, and that action's tags.
  std::vector<Emission> runs;
  for (const auto& [type, emissions] : by_type)
    std::ranges::copy_if(emissions, std::back_inserter(runs),
                         [](const Emission& one) { return one.runner != nullptr; });
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) {
      const auto runs_it = [&](const Emission& run) {
        return budget.spend() && may_hear(buff, trigger, run, Depth::kAny);
      };
      if (std::ranges::any_of(runs, runs_it)) add(emissions_of(buff, trigger, budget), true);
    }
  }
  return by_type;
}

}  // namespace

void warn_of_dead_triggers(const Ruleset& rules, Faults& warnings) {
  Budget budget;
  auto emissions = all_emissions(rules, budget);
  EventMask known = fully_known(rules);
  if (emissions.contains(kTransform)) known.remove(kBuffAdded);
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) {
      const auto warn = [&](const std::string& why) {
        warnings.add(rules.symbols.text(trigger.pointer), "this trigger can never fire: " + why);
      };
      const EventSpec& event = *trigger.moment.event;
      if (trigger.condition.is_constant() && !trigger.condition.constant) {
        warn("its 'if' is always false");
        continue;
      }
      if (!known.contains(event.type) || budget.left < 0) continue;
      const std::vector<Emission>& candidates = emissions[event.type];
      const bool heard = std::ranges::any_of(candidates, [&](const Emission& emission) {
        return !budget.spend() || may_hear(buff, trigger, emission, Depth::kAny);
      });
      if (heard) continue;
      if (trigger.moment.phase == Phase::kOwnBuff) {
        warn(
            "no action applies this buff in a way that it accepts, and a passive or a starting buff arrives with no "
            "event");
      } else if (candidates.empty()) {
        warn(fmt::format("nothing in the ruleset leads to a {} event", quote(event.name)));
      } else {
        warn(fmt::format("no {} event that the ruleset can lead to fits its 'source', 'target' and 'if'",
                         quote(event.name)));
      }
    }
  }
}

}  // namespace riposte::lint
