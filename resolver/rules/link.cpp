#include "resolver/rules/link.hpp"

#include <fmt/core.h>

namespace riposte {
namespace {

void index_buff(Buff& buff) {
  buff.cell_count = buff.values.formulas.size();
  for (Trigger& trigger : buff.triggers) {
    if (trigger.limit.any()) {
      trigger.counters = buff.cell_count;
      buff.cell_count += Buff::kCountersPerTrigger;
    }
    const auto [phase, event] = trigger.moment;
    buff.hears_itself |= phase == Phase::kOwnBuff;
    if (event == nullptr || phase == Phase::kOwnBuff) continue;
    buff.ears.add(phase, event->type);
    if (trigger.source != Pool::kSelf && trigger.target != Pool::kSelf) buff.far_ears.add(phase, event->type);
  }
  for (const Modifier& modifier : buff.modifiers) {
    if (modifier.kind == Modifier::Kind::kMultiply) buff.stack_limit = limits::kMultiplyStacks;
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

}  // namespace

void link(Ruleset& rules, const RulesetFaults& faults) {
  rules.skill_named.resize(rules.symbols.size());
  rules.buff_named.resize(rules.symbols.size());
  for (const Skill& skill : rules.skills) {
    rules.skill_named[skill.id] = &skill;
    check_stacks(skill.actions, faults);
  }
  for (Buff& buff : rules.buffs) {
    rules.buff_named[buff.id] = &buff;
    index_buff(buff);
    for (const Trigger& trigger : buff.triggers) check_stacks(trigger.actions, faults);
  }
  link_quantities(rules, faults);
  link_casts(rules, faults);
}

}  // namespace riposte
