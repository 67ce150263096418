#include "resolver/lint/warnings.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>
#include <tuple>

#include "resolver/core/text.hpp"
#include "resolver/formula/compile.hpp"
#include "resolver/rules/max_hp.hpp"

namespace riposte::lint {
namespace {

void for_each_action(const Ruleset& rules, const auto& visit) {
  for (const Skill& skill : rules.skills) for_each_action(skill.actions, visit);
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) for_each_action(trigger.actions, visit);
  }
}

void warn_of_idle_keys(const Ruleset& rules, Faults& warnings) {
  std::set<Symbol> buff_tags;
  for (const Buff& buff : rules.buffs) buff_tags.insert(buff.tags.begin(), buff.tags.end());
  const auto check_tags = [&](const ActionList& actions) {
    for_each_action(actions, [&](const Action& action, const Effects& effects) {
      if (effects.buff_tag == Symbol::kNone || buff_tags.contains(effects.buff_tag)) return;
      warnings.add(rules.symbols.text(action.pointer) + "/tag",
                   fmt::format("no buff has the tag {}", quote(rules.symbols.text(effects.buff_tag))));
    });
  };
  for (const Skill& skill : rules.skills) {
    check_tags(skill.actions);
    if (rules.battle.choices == BattleRules::Choices::kTurn &&
        (!skill.priority.is_constant() || skill.priority.constant)) {
      warnings.add(pointer_to("/skills", rules.symbols.text(skill.id)) + "/priority",
                   R"('priority' does nothing unless 'battle' has "choices": "round_start")");
    }
  }
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) check_tags(trigger.actions);
    if (buff.duration.uses.formula && buff.triggers.empty()) {
      warnings.add(rules.symbols.text(buff.pointer) + "/duration/uses",
                   "'uses' never runs out, since the buff has no triggers");
    }
  }
}

void warn_of_idle_runs(const Ruleset& rules, Faults& warnings) {
  // A moment, and the id or a tag of a buff that has a trigger for it.
  std::set<std::tuple<Phase, const EventSpec*, const Buff*, Symbol>> runnable;
  for (const Buff& buff : rules.buffs) {
    for (const Trigger& trigger : buff.triggers) {
      const auto [phase, type, event] = trigger.moment;
      if (!runnable.emplace(phase, event, &buff, Symbol::kNone).second) continue;
      for (const Symbol tag : buff.tags) runnable.emplace(phase, event, nullptr, tag);
    }
  }
  for_each_action(rules, [&](const Action& action, const Effects& effects) {
    if (effects.runs != nullptr &&
        !runnable.contains({effects.runs->phase, effects.runs->event, effects.runs_buff, effects.buff_tag}))
      warnings.add(rules.symbols.text(action.pointer) + "/on", "no buff that it names has a trigger with this 'on'");
  });
}

void warn_of_idle_ignores(const Ruleset& rules, Faults& warnings) {
  const auto check = [&](States ignored, const std::string& pointer, std::string_view key) {
    const States idle = without(ignored, rules.steering.any);
    if (idle == States::kNone) return;
    const State& first = rules.states[std::countr_zero(index_of(idle))];
    warnings.add(fmt::format("{}{}/ignores", pointer, key),
                 fmt::format("{} has no say in whom a selector finds", quote(rules.symbols.text(first.id))));
  };
  for (const Skill& skill : rules.skills) {
    const std::string pointer = pointer_to("/skills", rules.symbols.text(skill.id));
    check(skill.ignores, pointer, "");
    check(skill.target.ignores, pointer, "/target");
  }
  for_each_action(rules, [&](const Action& action, const Effects& /*effects*/) {
    check(action.to.ignores, rules.symbols.text(action.pointer), "/to");
  });
}

void warn_of_misspelt_overrides(const Ruleset& rules, Faults& warnings) {
  const Ledger& ledger = rules.ledger;
  if (ledger.heirs_names.empty()) return;
  // A skill reads only its own fields, but a trigger or a damage stage reads those of any.
  std::set<std::pair<Declared, Declared>> reads;
  std::set<std::string_view> read_of_any_buff;
  for (const auto& [reader, name] : ledger.references) {
    reads.emplace(reader.first == rules.skills.names ? reader : Declared{}, name);
    if (name.first == &rules.vocabulary.buff_values) read_of_any_buff.insert(name.first->names()[name.second]);
  }
  std::set<std::string_view> read_entries;
  for (const HeirsName& each : ledger.heirs_names) {
    if (reads.contains({each.heir, each.name}) || reads.contains({Declared{}, each.name}) ||
        (each.heir.first == rules.buffs.names && read_of_any_buff.contains(each.name.first->names()[each.name.second])))
      read_entries.insert(each.pointer);
  }
  for (const auto& [heir, name, pointer, missing_from] : ledger.heirs_names) {
    if (missing_from.empty() || read_entries.contains(pointer)) continue;
    warnings.add(pointer, fmt::format("its parent {} has no {}, and nothing reads it", quote(missing_from),
                                      quote(name.first->names()[name.second])));
  }
}

void warn_of_certain_hits(const Ruleset& rules, Faults& warnings) {
  for (const Skill& skill : rules.skills) {
    if (!skill.accuracy.is_constant() || skill.accuracy.constant <= kOne) continue;
    warnings.add(pointer_to("/skills", rules.symbols.text(skill.id)) + "/accuracy",
                 certain_chance(skill.accuracy.constant));
  }
}

void warn_of_missing_max_hp(const Ruleset& rules, Faults& warnings) {
  if (all_have_max_hp(rules)) return;
  const auto check = [&](const Action& action, const Effects& effects) {
    if (effects.max_hp_from == nullptr || has_own_max_hp(*effects.max_hp_from)) return;
    warnings.add(rules.symbols.text(action.pointer) + "/template",
                 fmt::format("{} has no 'max_hp', so the unit will have 1 HP",
                             quote(rules.symbols.text(effects.max_hp_from->id))));
  };
  for_each_action(rules, check);
}

}  // namespace

std::vector<Fault> find_warnings(const Ruleset& rules) {
  Faults warnings = rules.ledger.warnings;
  warn_of_certain_hits(rules, warnings);
  warn_of_hidden_skills(rules, warnings);
  warn_of_rings(rules, warnings);
  warn_of_dead_triggers(rules, warnings);
  warn_of_unreachable(rules, warnings);
  warn_of_idle_keys(rules, warnings);
  warn_of_idle_runs(rules, warnings);
  warn_of_idle_ignores(rules, warnings);
  warn_of_misspelt_overrides(rules, warnings);
  warn_of_missing_max_hp(rules, warnings);
  warn_of_lookalike_groups(rules, warnings);
  return warnings.list();
}

}  // namespace riposte::lint
