#include "resolver/mechanics/results.hpp"

#include "resolver/mechanics/evaluate.hpp"

namespace riposte {

std::vector<NamedResult> named_results(const Setup& setup) {
  std::vector<NamedResult> all;
  const auto add = [&](const Values& values) {
    for (std::size_t i = 0; i < values.formulas.size(); ++i) {
      const std::string_view name = values.names.names()[i];
      const auto place = std::ranges::lower_bound(all, name, {}, &NamedResult::name);
      if (place == all.end() || place->name != name) all.insert(place, {name, &values.formulas[i]});
    }
  };
  if (const Encounter* encounter = setup.encounter()) add(encounter->results.values);
  add(setup.rules->battle.results.values);
  return all;
}

Fixed result_value(Battle& battle, const NamedResult& result) {
  // A false claim is judged on the battle as it began, which would look flawless.
  if (battle.reason == word("invalid_claim") && battle.outcome != word("party")) return kZero;
  battle.stack.lets.assign(
      {Fixed::from_bool(battle.outcome == word("party")), Fixed::from_bool(battle.outcome == word("enemy"))});
  return evaluate(battle, *result.formula, Context::of(UnitId{}));
}

}  // namespace riposte
