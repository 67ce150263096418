#include <fmt/format.h>

#include <map>
#include <set>

#include "resolver/lint/warnings.hpp"

namespace riposte::lint {
namespace {

class Reach {
 public:
  explicit Reach(const Ruleset& rules) {
    for (const auto& [from, to] : rules.ledger.references) references_[from].push_back(to);
    start_at({});
  }

  void start_at(const Declared& root) {
    for (std::vector<Declared> open{root}; !open.empty();) {
      const Declared next = open.back();
      open.pop_back();
      if (reached_.insert(next).second) open.insert(open.end(), references_[next].begin(), references_[next].end());
    }
  }

  template <class Item>
  void start_at_each(const Section<Item>& section, const auto& is_root) {
    for (std::size_t i = 0; i < section.size(); ++i) {
      if (is_root(section[i])) start_at({section.names, i});
    }
  }

  template <class Item>
  void warn_of_the_rest(const Section<Item>& section, Faults& warnings, std::string_view why,
                        std::size_t first = 0) const {
    for (std::size_t i = first; i < section.size(); ++i) {
      if (reached_.contains({section.names, i})) continue;
      warnings.add(pointer_to(fmt::format("/{}", section.key), section.names->names()[i]),
                   fmt::format("unreachable: {}", why));
    }
  }

 private:
  std::map<Declared, std::vector<Declared>> references_;
  std::set<Declared> reached_;
};

bool does_something_as_a_passive(const Buff& buff) {
  const bool expires = buff.duration.turns.formula || buff.duration.rounds.formula;
  return !expires && (!buff.triggers.empty() || !buff.modifiers.empty() || buff.shield ||
                      buff.states != States::kNone || !buff.skills.empty() || !buff.gives_tags.empty());
}

}  // namespace

void warn_of_unreachable(const Ruleset& rules, Faults& warnings) {
  const auto always = [](const auto& /*definition*/) { return true; };
  Reach reach{rules};
  reach.start_at_each(rules.templates, always);
  reach.start_at_each(rules.items, always);
  reach.start_at_each(rules.encounters, always);
  reach.start_at_each(rules.attributes, always);
  const auto has_grid = [](const Encounter& encounter) { return encounter.grid.has_value(); };
  if (std::ranges::any_of(rules.encounters, has_grid))
    reach.warn_of_the_rest(rules.terrains, warnings, "no grid has its symbol, so only a request's own can use it");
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
  reach.warn_of_the_rest(rules.skills, warnings, kOnlyByRequest);
  reach.warn_of_the_rest(rules.buffs, warnings, kOnlyByRequest);
  reach.warn_of_the_rest(rules.behaviours, warnings, kOnlyByRequest);
  reach.warn_of_the_rest(rules.loot, warnings, kOnlyByRequest);

  // What those use is not reported again.
  reach.start_at_each(rules.skills, always);
  reach.start_at_each(rules.buffs, always);
  reach.start_at_each(rules.behaviours, always);
  reach.start_at_each(rules.loot, always);
  constexpr std::string_view kUnused = "nothing uses it";
  reach.warn_of_the_rest(rules.action_lists, warnings, kUnused);
  reach.start_at_each(rules.action_lists, always);
  reach.warn_of_the_rest(rules.damage_types, warnings, kUnused);
  reach.warn_of_the_rest(rules.resources, warnings, kUnused);
  reach.warn_of_the_rest(rules.variables, warnings, kUnused);
  reach.warn_of_the_rest(rules.piles, warnings, kUnused);
  reach.warn_of_the_rest(rules.states, warnings, "no buff gives it", kBuiltinStates.size());
  reach.warn_of_the_rest(rules.constants, warnings, kUnused);
  reach.warn_of_the_rest(rules.formulas, warnings, kUnused);
  reach.warn_of_the_rest(rules.tables, warnings, kUnused);
}

}  // namespace riposte::lint
