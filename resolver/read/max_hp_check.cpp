#include "resolver/read/max_hp_check.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/rules/max_hp.hpp"

namespace riposte::reader {
namespace {

constexpr std::string_view kNoMaxHp =
    "has no 'max_hp'; give it one in its 'attributes' or its template's, or give the attribute a 'default'";

/// Calls `report` with the place of each unit of a side or a wave that has none.
void find_without_max_hp(const Ruleset& rules, std::optional<Side> side, const auto& units, const auto& report) {
  const auto has_own = [](const auto& unit) { return has_own_max_hp(unit.spec); };
  if (all_have_max_hp(rules, side) || std::ranges::all_of(units, has_own)) return;
  std::int32_t room = rules.battle.field_size;
  for (const auto& unit : units) {
    const bool raises_auras = !unit.spec.starts_on_bench(room) && !unit.spec.hp.is_zero;
    if (gives_max_hp_to_team(unit.spec.buffs) || (raises_auras && has_max_hp_aura(unit.spec))) return;
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (!has_own(units[i])) report(i);
  }
}

}  // namespace

void check_max_hp(const Input& side, const Ruleset& rules, const SideFields& fields, std::optional<Side> which) {
  if (gives_max_hp_to_team(fields.spec.buffs.entries)) return;
  find_without_max_hp(rules, which, fields.units, [&](std::size_t place) {
    side.faults().add(fmt::format("{}/units/{}", side.pointer(), place),
                      fmt::format("{} {}", quote(fields.units[place].id.text), kNoMaxHp));
  });
}

void check_max_hp(const Input& request, const Ruleset& rules, const Encounter& encounter) {
  const bool is_written_out = request.json().find_pointer("/encounter/waves") != nullptr;
  for (std::size_t wave = 0; wave < encounter.waves.size(); ++wave) {
    const std::vector<WaveUnit>& units = encounter.waves[wave].units;
    find_without_max_hp(rules, Side::kEnemy, units, [&](std::size_t place) {
      const std::string within = is_written_out ? fmt::format("/waves/{}/units/{}", wave, place) : "";
      request.faults().add(
          request.pointer() + "/encounter" + within,
          fmt::format("{} of wave {} {}", quote(rules.symbols.text(units[place].spec.id)), wave + 2, kNoMaxHp));
    });
  }
}

}  // namespace riposte::reader
