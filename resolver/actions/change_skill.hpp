#pragma once

#include "resolver/actions/skill_filter.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/skills.hpp"

namespace riposte::actions {

struct ChangeSkill final : Action {
  static constexpr std::string_view kName = "change_skill";
  static constexpr std::string_view kDoc =
      "Adds to the cooldown, charges or rank of a unit's skills, or takes from them. With no `skill` or `tag`, of all.";

  SkillFilter filter;
  Formula cooldown;
  Formula charges;
  Formula rank;

  void describe(auto& field) {
    const Scope scope = field.scope().with_target();
    filter.describe(field);
    field.optional("cooldown", cooldown, "The change, in turns.", scope);
    field.optional("charges", charges, "The change, up to the skill's `charges` if it has a number of its own.", scope);
    field.optional("rank", rank, "The change. A rank is at least 1.", scope);
    field.check(field.has("cooldown") || field.has("charges") || field.has("rank"), "",
                "give 'cooldown', 'charges' or 'rank'");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const auto change_in = [&](const Formula& formula) { return round(evaluate(battle, formula, context)).whole(); };
    const std::int64_t longer = change_in(cooldown);
    const std::int64_t more = change_in(charges);
    const std::int64_t higher = change_in(rank);
    Unit& unit = battle.units[context.target()];
    battle.spend_work(work::of(unit.skills.size(), work::kSmall));
    for (KnownSkill& known : unit.skills) {
      if (!filter.means(known)) continue;
      if (known.cooldown == 0 && longer > 0) known.set_in_act = unit.acts;
      const std::int32_t most_charges =
          known.skill->charges.value > 0
              ? std::max(evaluate_for(battle, known.skill->charges, context.target(), known), known.charges)
              : limits::kCount;
      bool changed = add(known.cooldown, longer, 0, limits::kCount);
      changed |= known.charges != KnownSkill::kUnlimited && add(known.charges, more, 0, most_charges);
      changed |= add(known.rank, higher, 1, limits::kCount);
      if (changed) log_skill_changed(battle, context, context.target(), known);
    }
    sum_up_skills(battle, unit);
  }

  Effects effects() const override { return {.events = mask_of(EventType::kSkillChanged)}; }

 private:
  /// Says whether it changed.
  static bool add(std::int32_t& value, std::int64_t change, std::int32_t least, std::int32_t most) {
    const auto sum = static_cast<std::int32_t>(std::clamp<std::int64_t>(value + change, least, most));
    return std::exchange(value, sum) != sum;
  }
};

}  // namespace riposte::actions
