#pragma once

#include "resolver/mechanics/skills.hpp"

namespace riposte::actions {

struct GrantSkill final : Action {
  static constexpr std::string_view kName = "grant_skill";
  static constexpr std::string_view kDoc =
      "Teaches a unit a skill, at the front of its list. If it knows the skill, only the charges are added.";

  SkillEntry entry;

  void describe(auto& field) {
    entry.describe(field);
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const override {
    learn(battle, &context, context.target(), entry, KnownSkill::Origin::kOwn);
  }
  Effects effects() const override { return {.events = mask_of(EventType::kSkillGained, EventType::kSkillChanged)}; }
};

}  // namespace riposte::actions
