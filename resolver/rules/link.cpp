#include "resolver/rules/link.hpp"

#include "resolver/core/text.hpp"
#include "resolver/core/work.hpp"

#include <fmt/format.h>
#include <set>
#include <tuple>

namespace riposte {
namespace {

void index_application(Buff& buff) {
  buff.takes_snapshot = buff.shield || !buff.values.formulas.empty();
  buff.can_run_out = buff.shield.has_value();
  const auto note = [&](const CountFormula& rule, std::int32_t& fixed) {
    if (!rule.formula) return;
    buff.can_run_out = true;
    buff.takes_snapshot |= !rule.formula->is_constant();
    if (rule.formula->is_constant()) fixed = length_of(rule.formula->constant);
  };
  note(buff.duration.turns, buff.fixed_duration.turns);
  note(buff.duration.rounds, buff.fixed_duration.rounds);
  note(buff.duration.uses, buff.fixed_duration.uses);
}

void index_buff(Buff& buff) {
  index_application(buff);
  buff.cell_count = buff.values.formulas.size();
  buff.size =
      1 + buff.modifiers.size() + buff.triggers.size() + buff.skills.size() + buff.tags.size() + buff.gives_tags.size();
  for (Modifier& modifier : buff.modifiers) {
    const bool takes_power = modifier.kind == Modifier::Kind::kMultiply && buff.reapply == Reapply::kStack;
    modifier.work = work::kSmall + (modifier.amount.live ? 0 : modifier.amount.work) + (takes_power ? work::kKept : 0) +
                    (modifier.group != Symbol::kNone ? 3 * work::kAction : 0);
    buff.modifier_work += modifier.work;
    buff.modifies |= attribute_bit(modifier.attribute);
    buff.adds_max_hp |= modifier.attribute == AttributeId::kMaxHp && modifier.kind == Modifier::Kind::kAdd;
  }
  for (Trigger& trigger : buff.triggers) {
    if (trigger.counts) {
      trigger.counters = buff.cell_count;
      buff.cell_count += Buff::kCountersPerTrigger;
    }
    const auto [phase, type, event] = trigger.moment;
    buff.hears_itself |= phase == Phase::kOwnBuff;
    if (event == nullptr || phase == Phase::kOwnBuff) continue;
    buff.listens.add(phase, type);
    const bool as_source = trigger.source == Pool::kSelf;
    const bool as_target = !as_source && trigger.target == Pool::kSelf;
    if (!as_target) buff.listeners.as_source.add(phase, type);
    if (!as_source) buff.listeners.as_target.add(phase, type);
    if (!as_source && !as_target) buff.listeners.to_others.add(phase, type);
  }
}

/// A buff's `reapply` may be read after the action that adds it, so this waits until all is read.
void check_stacks(const ActionList& actions, const RulesetFaults& faults) {
  for_each_action(actions, [&](const Action& action, const Effects& effects) {
    if (!effects.stacks || effects.adds == nullptr || effects.adds->reapply == Reapply::kStack) return;
    faults.add(faults.rules.symbols.text(action.pointer) + "/stacks",
               R"('stacks' needs a buff with "reapply": "stack")");
  });
}

void index_states(Ruleset& rules) {
  for (std::size_t i = 0; i < rules.states.size(); ++i) {
    const State& state = rules.states[i];
    const States bit = state_at(i);
    const auto add_if = [&](bool holds, States& states) { states = holds ? states | bit : states; };
    add_if(state.stuns, rules.stunning);
    add_if(state.roots, rules.rooting);
    add_if(state.hides, rules.steering.hiding);
    add_if(state.untargetable, rules.steering.untargetable);
    add_if(state.draws, rules.steering.drawing);
    add_if(state.fixates, rules.steering.fixating);
    add_if(state.swaps_sides, rules.steering.swapping);
    add_if(state.hides || state.untargetable || state.draws || state.fixates || state.swaps_sides, rules.steering.any);
    for (Skill& skill : rules.skills) {
      const bool forbidden = std::ranges::any_of(state.forbids, [&](Symbol tag) { return contains(skill.tags, tag); });
      add_if(forbidden || (bit == States::kSilence && !skill.basic), skill.forbidden_by);
    }
  }
}

void index_usability(const Ruleset& rules, Skill& skill) {
  const Selector& target = skill.target;
  const bool is_whole_pool = target.kind == Selector::Kind::kPool && target.takes_all_active() &&
                             target.otherwise.empty() && !target.count.formula;
  skill.work = static_cast<std::int32_t>(work::kAction + work::of(skill.cost.size()));
  skill.keeps_inputs = !skill.inputs.empty() || (rules.ledger.reads_paid && !skill.cost.empty());
  skill.needs_preparing = skill.keeps_inputs || !skill.ends_turn || !rules.piles.empty();
  skill.unconditional = !skill.needs_preparing && skill.cost.empty() && skill.condition.is_constant() &&
                        skill.condition.constant && rules.steering.any == States::kNone &&
                        (is_whole_pool || target.kind == Selector::Kind::kUnit);
  if (is_whole_pool) skill.looks_at = target.ranks() ? Count::kAll : target.count.value;
  if (rules.steering.any == States::kNone && (target.pool == Pool::kEnemies || target.pool == Pool::kTeam))
    skill.target.needs_of_a_side = skill.looks_at;
  skill.is_plain = skill.unconditional && !skill.cut_in && (target.needs_of_a_side > 0 || !is_whole_pool);
  const bool needs_one = skill.looks_at == 0 || (target.pool == Pool::kEnemies && skill.looks_at == 1);
  // Small enough that no sum of them can reach the range's limit.
  if (skill.is_plain && needs_one && skill.weight.is_constant() &&
      skill.weight.constant <= Fixed::from_whole(1'000'000))
    skill.plain_weight = std::max(skill.weight.constant, kZero).micros;
}

/// A player's options list what an input offers, whether or not the skill is then used.
void check_offered_cards(const Ruleset& rules, const Skill& skill, const RulesetFaults& faults) {
  for (const InputRule& input : skill.inputs.rules) {
    for (const PileId pile : input.cards.from) {
      if (pile == PileId::kNone || rules.piles[pile].is_visible(!input.cards.of)) continue;
      faults.add(
          pointer_to(pointer_to("/skills", rules.symbols.text(skill.id)) + "/inputs", rules.symbols.text(input.name)),
          fmt::format(
              "this would show the hidden cards of {} before the skill is used; choose them with an 'ask' action",
              quote(rules.symbols.text(rules.piles[pile].id))));
    }
  }
}

}  // namespace

void link(Ruleset& rules, const RulesetFaults& faults) {
  rules.skill_named.resize(rules.symbols.size());
  rules.buff_named.resize(rules.symbols.size());
  const auto measure_ids = [&](const auto& section) {
    for (const auto& each : section) rules.longest_id = std::max(rules.longest_id, rules.symbols.text(each.id).size());
  };
  std::apply([&](const auto&... sections) { (measure_ids(sections), ...); },
             std::tie(rules.attributes, rules.resources, rules.variables, rules.skills, rules.buffs, rules.templates));
  for (TableRule& table : rules.tables) table.index_rows();
  for (DamageType& type : rules.damage_types) type.join_stages(rules.symbols);
  for (const Skill& skill : rules.skills) {
    rules.skill_named[skill.id] = &skill;
    rules.has_timing |= skill.timing.any();
    rules.has_min_ranges |= skill.target.min_range.has_value();
    rules.has_cut_ins |= skill.cut_in;
    check_stacks(skill.actions, faults);
    check_offered_cards(rules, skill, faults);
  }
  std::set<const Buff*> starting_buffs;
  for (const BuffEntry& entry : rules.battle.buffs.entries) starting_buffs.insert(entry.buff);
  for (Buff& buff : rules.buffs) {
    buff.is_weather = buff.covers == Covers::kAll || starting_buffs.contains(&buff);
    rules.buff_named[buff.id] = &buff;
    rules.has_bound_buffs |= buff.bound;
    index_buff(buff);
    for (const Trigger& trigger : buff.triggers) {
      check_stacks(trigger.actions, faults);
      // The work of adding a step to a breakdown depends on its length.
      rules.ledger.reads_breakdowns |= trigger.amount.has_value();
    }
  }
  const auto gives_xp = [](const UnitSpec& spec) { return spec.xp_reward != nullptr; };
  rules.has_rewards = rules.battle.level_curve || !rules.loot.empty() || std::ranges::any_of(rules.templates, gives_xp);
  rules.has_plain_turns = rules.battle.order.mode == TurnOrder::Mode::kSorted && rules.battle.order.is_plain &&
                          !rules.has_cut_ins && !rules.has_timing && rules.piles.empty();
  rules.has_plain_hits = !rules.battle.threat && !rules.battle.death_check;
  index_states(rules);
  for (Skill& skill : rules.skills) index_usability(rules, skill);
  link_quantities(rules, faults);
  link_casts(rules, faults);
}

}  // namespace riposte
