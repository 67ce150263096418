#include "resolver/rules/max_hp.hpp"

#include <algorithm>

namespace riposte {
namespace {

bool adds_to_bearer(const Buff* buff) { return buff->adds_max_hp && buff->covers != Covers::kEnemies; }
bool adds_to_team(const Buff* buff) { return buff->is_wide() && adds_to_bearer(buff); }

bool has_a_passive(const UnitSpec& spec, bool (&is_meant)(const Buff*)) {
  const auto has_passive = [&](const auto& holder) { return std::ranges::any_of(holder.passives, is_meant); };
  const auto is_given_by = [&](const auto& holder) {
    return has_passive(holder) ||
           std::ranges::any_of(holder.skills, [&](const SkillEntry& entry) { return has_passive(*entry.skill); });
  };
  return is_given_by(spec) ||
         std::ranges::any_of(spec.equipment, [&](const Equipped& worn) { return is_given_by(*worn.item); });
}

}  // namespace

bool has_own_max_hp(const UnitSpec& spec) {
  const auto names_it = [](const Entries<AttributeId, Fixed>& entries) {
    return std::ranges::count(entries, AttributeId::kMaxHp, &std::pair<AttributeId, Fixed>::first) > 0;
  };
  return names_it(spec.attributes) || names_it(spec.growth) ||
         std::ranges::any_of(spec.equipment, [&](const Equipped& worn) { return names_it(worn.item->attributes); }) ||
         has_a_passive(spec, adds_to_bearer) || std::ranges::any_of(spec.buffs, adds_to_bearer, &BuffEntry::buff);
}

bool all_have_max_hp(const Ruleset& rules, std::optional<Side> side) {
  // The rules' own buffs are added to the party's first unit.
  const auto adds_to_side = [&](const Buff* buff) {
    const Covers own = side == Side::kParty ? Covers::kTeam : Covers::kEnemies;
    return buff->adds_max_hp && (buff->covers == Covers::kAll || (side && buff->covers == own));
  };
  const Attribute& rule = rules.attributes[AttributeId::kMaxHp];
  return rule.fallback || rule.derived || rule.min || std::ranges::any_of(rules.battle.passives, &Buff::adds_max_hp) ||
         std::ranges::any_of(rules.battle.buffs.entries, adds_to_side, &BuffEntry::buff);
}

bool gives_max_hp_to_team(const std::vector<BuffEntry>& buffs) {
  return std::ranges::any_of(buffs, adds_to_team, &BuffEntry::buff);
}

bool has_max_hp_aura(const UnitSpec& spec) { return has_a_passive(spec, adds_to_team); }

}  // namespace riposte
