#pragma once

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/skills.hpp"

namespace riposte::actions {

struct GrantSkill final : Action {
  static constexpr std::string_view kName = "grant_skill";
  static constexpr std::string_view kDoc =
      "Teaches a unit a skill, at the front of its list. If it knows the skill, only the charges are added.";

  SkillEntry entry;

  void describe(auto& field) {
    entry.describe(field, field.scope().with_target());
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const {
    SkillEntry given{.skill = entry.skill, .rank = entry.rank};
    given.cooldown.value = evaluate_whole(battle, entry.cooldown, context);
    given.charges.value = evaluate_whole(battle, entry.charges, context);
    as_one_change(battle,
                  [&] { learn(battle, &context, context.target(), given, KnownSkill::Origin::kOwn, Charges::kNew); });
  }
  Effects effects() const override { return {.events = mask_of(EventType::kSkillGained, EventType::kSkillChanged)}; }
};

}  // namespace riposte::actions
