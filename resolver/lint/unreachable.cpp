#include <fmt/format.h>

#include "resolver/lint/reach.hpp"
#include "resolver/lint/warnings.hpp"

namespace riposte::lint {
namespace {

bool does_something_as_a_passive(const Buff& buff) {
  const bool expires = buff.duration.turns.formula || buff.duration.rounds.formula;
  return !expires && (!buff.triggers.empty() || !buff.modifiers.empty() || buff.shield ||
                      buff.states != States::kNone || !buff.skills.empty() || !buff.gives_tags.empty());
}

}  // namespace

void warn_of_unreachable(const Ruleset& rules, Faults& warnings) {
  const auto always = [](const auto& /*definition*/) { return true; };
  Reach reach{rules.ledger.references};
  const auto warn_of_the_rest = [&](const auto& section, std::string_view why, std::size_t first = 0) {
    for (std::size_t i = first; i < section.size(); ++i) {
      if (reach.has({section.names, i})) continue;
      warnings.add(pointer_to(fmt::format("/{}", section.key), section.names->names()[i]),
                   fmt::format("unreachable: {}", why));
    }
  };
  reach.start_at_each(rules.templates, always);
  reach.start_at_each(rules.items, always);
  reach.start_at_each(rules.encounters, always);
  reach.start_at_each(rules.attributes, always);
  const auto has_grid = [](const Encounter& encounter) { return encounter.grid.has_value(); };
  if (std::ranges::any_of(rules.encounters, has_grid))
    warn_of_the_rest(rules.terrains, "no grid has its symbol, so only a request's own can use it");
  reach.start_at_each(rules.terrains, always);
  // With no templates, every unit is written out in its request, which may name any skill or passive.
  if (rules.templates.empty()) {
    reach.start_at_each(rules.skills, always);
    reach.start_at_each(rules.behaviours, always);
    reach.start_at_each(rules.loot, always);
    reach.start_at_each(rules.buffs, does_something_as_a_passive);
  }
  constexpr std::string_view kOnlyByRequest =
      "no template, item or action leads to it, so only a request that names it can use it";
  warn_of_the_rest(rules.skills, kOnlyByRequest);
  warn_of_the_rest(rules.buffs, kOnlyByRequest);
  warn_of_the_rest(rules.behaviours, kOnlyByRequest);
  warn_of_the_rest(rules.loot, kOnlyByRequest);

  // What those use is not reported again.
  reach.start_at_each(rules.skills, always);
  reach.start_at_each(rules.buffs, always);
  reach.start_at_each(rules.behaviours, always);
  reach.start_at_each(rules.loot, always);
  constexpr std::string_view kUnused = "nothing uses it";
  warn_of_the_rest(rules.action_lists, kUnused);
  reach.start_at_each(rules.action_lists, always);
  warn_of_the_rest(rules.damage_types, kUnused);
  warn_of_the_rest(rules.resources, kUnused);
  warn_of_the_rest(rules.variables, kUnused);
  warn_of_the_rest(rules.piles, kUnused);
  warn_of_the_rest(rules.states, "no buff gives it", kBuiltinStates.size());
  warn_of_the_rest(rules.constants, kUnused);
  warn_of_the_rest(rules.formulas, kUnused);
  warn_of_the_rest(rules.tables, kUnused);
}

}  // namespace riposte::lint
