#include "resolver/read/max_hp_check.hpp"

#include <fmt/core.h>

#include "resolver/core/text.hpp"

namespace riposte::reader {
namespace {

constexpr std::string_view kNoMaxHp =
    "has no 'max_hp'; give it one in its 'attributes' or its template's, or give the attribute a 'default'";

bool adds_max_hp(const Buff* buff) {
  return std::ranges::any_of(buff->modifiers, [](const Modifier& modifier) {
    return modifier.attribute == AttributeId::kMaxHp && modifier.kind == Modifier::Kind::kAdd;
  });
}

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

/// Calls `report` with the place of each unit of a side or a wave that has none.
void find_without_max_hp(const Ruleset& rules, const auto& units, const auto& report) {
  const auto has_own = [](const auto& unit) { return has_own_max_hp(unit.spec); };
  const auto gives_to_all = [](const auto& unit) { return starts_with_a_buff(unit.spec, adds_max_hp_widely); };
  if (std::ranges::all_of(units, has_own) || all_have_max_hp(rules) || std::ranges::any_of(units, gives_to_all)) return;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (!has_own(units[i])) report(i);
  }
}

}  // namespace

void check_max_hp(const Input& side, const Ruleset& rules, const SideFields& fields) {
  if (std::ranges::any_of(fields.spec.buffs.entries, adds_max_hp, &BuffEntry::buff)) return;
  find_without_max_hp(rules, fields.units, [&](std::size_t place) {
    side.faults().add(fmt::format("{}/units/{}", side.pointer(), place),
                      fmt::format("{} {}", quote(fields.units[place].id.text), kNoMaxHp));
  });
}

void check_max_hp(const Input& request, const Ruleset& rules, const Encounter& encounter) {
  const bool is_written_out = request.json().find_pointer("/encounter/waves") != nullptr;
  for (std::size_t wave = 0; wave < encounter.waves.size(); ++wave) {
    const std::vector<WaveUnit>& units = encounter.waves[wave].units;
    find_without_max_hp(rules, units, [&](std::size_t place) {
      const std::string within = is_written_out ? fmt::format("/waves/{}/units/{}", wave, place) : "";
      request.faults().add(
          request.pointer() + "/encounter" + within,
          fmt::format("{} of wave {} {}", quote(rules.symbols.text(units[place].spec.id)), wave + 2, kNoMaxHp));
    });
  }
}

}  // namespace riposte::reader
