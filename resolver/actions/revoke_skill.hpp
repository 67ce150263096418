#pragma once

#include "resolver/actions/skill_filter.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/skills.hpp"

namespace riposte::actions {

struct RevokeSkill final : Action {
  static constexpr std::string_view kName = "revoke_skill";
  static constexpr std::string_view kDoc = "Has a unit lose skills, and the passives that came with them.";

  SkillFilter filter;

  void describe(auto& field) {
    filter.describe(field);
    field.check(field.has("skill") || field.has("tag"), "", "give 'skill' or 'tag'");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const PodVector<KnownSkill>& skills = battle.units[context.target()].skills;
    const auto is_meant = [&](const KnownSkill& known) { return filter.means(known); };
    as_one_change(battle, [&] {
      for (auto known = skills.end(); (known = std::ranges::find_if(skills, is_meant)) != skills.end();) {
        forget(battle, context, context.target(), *known->skill);
      }
    });
  }

  Effects effects() const override { return {.events = mask_of(EventType::kSkillLost)}; }
};

}  // namespace riposte::actions
