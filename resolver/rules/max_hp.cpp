#include "resolver/rules/max_hp.hpp"

#include <algorithm>

namespace riposte {
namespace {

bool adds_max_hp_widely(const Buff* buff) { return buff->is_wide() && adds_max_hp(buff); }

bool starts_with_a_buff(const UnitSpec& spec, bool (&is_meant)(const Buff*)) {
  const auto has_passive = [&](const auto& holder) { return std::ranges::any_of(holder.passives, is_meant); };
  const auto is_given_by = [&](const auto& holder) {
    return has_passive(holder) ||
           std::ranges::any_of(holder.skills, [&](const SkillEntry& entry) { return has_passive(*entry.skill); });
  };
  return is_given_by(spec) || std::ranges::any_of(spec.buffs, is_meant, &BuffEntry::buff) ||
         std::ranges::any_of(spec.equipment, [&](const Equipped& worn) { return is_given_by(*worn.item); });
}

}  // namespace

bool adds_max_hp(const Buff* buff) {
  return std::ranges::any_of(buff->modifiers, [](const Modifier& modifier) {
    return modifier.attribute == AttributeId::kMaxHp && modifier.kind == Modifier::Kind::kAdd;
  });
}

bool has_own_max_hp(const UnitSpec& spec) {
  const auto names_it = [](const Entries<AttributeId, Fixed>& entries) {
    return std::ranges::count(entries, AttributeId::kMaxHp, &std::pair<AttributeId, Fixed>::first) > 0;
  };
  return names_it(spec.attributes) || names_it(spec.growth) ||
         std::ranges::any_of(spec.equipment, [&](const Equipped& worn) { return names_it(worn.item->attributes); }) ||
         starts_with_a_buff(spec, adds_max_hp);
}

bool all_have_max_hp(const Ruleset& rules) {
  const Attribute& rule = rules.attributes[AttributeId::kMaxHp];
  return rule.fallback || rule.derived || rule.min || std::ranges::any_of(rules.battle.passives, adds_max_hp) ||
         std::ranges::any_of(rules.battle.buffs.entries, adds_max_hp, &BuffEntry::buff);
}

bool gives_max_hp_to_others(const UnitSpec& spec) { return starts_with_a_buff(spec, adds_max_hp_widely); }

}  // namespace riposte
