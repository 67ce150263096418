#pragma once

#include "resolver/battle/casting.hpp"
#include "resolver/battle/targeting.hpp"

namespace riposte::actions {

struct Cast final : Action {
  static constexpr std::string_view kName = "cast";
  static constexpr std::string_view kDoc =
      "Has `self` cast a skill, within this step: free, and whatever its cooldown and its `if` say.";

  const Skill* skill = nullptr;

  void describe(auto& field) {
    field.required("skill", skill, "Which.");
    field.optional("to", to, "Its targets. Default: the skill's own `target`.");
    field.optional("by", by, "Always `self`.");
    field.check(by == Who::kSelf, "by", "a skill is always cast by 'self'");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const override {
    const Unit& caster = battle.units[context.self()];
    if (!caster.alive() && !context.while_dying) return fizzle(battle, context, *skill, word("dead"));
    if (caster.stunned()) return fizzle(battle, context, *skill, word("stunned"));
    if (caster.silenced_for(*skill)) return fizzle(battle, context, *skill, word("silenced"));
    const Context casting = skill_context(context, *skill);
    const Slice targets =
        to.kind == Selector::Kind::kDefault ? select(battle, skill->target, casting) : named_targets(battle, context);
    if (targets.empty()) return fizzle(battle, context, *skill, word("no_target"));
    start_cast(battle, casting, targets, Payment::kFree);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kCast, EventType::kFizzle, EventType::kMiss), .casts = skill};
  }

 private:
  Slice named_targets(Battle& battle, const Context& context) const {
    const bool corpse = to.kind == Selector::Kind::kUnit && !battle.units[context[to.who]].alive();
    return corpse && !skill->reaches_dead ? Slice{} : select(battle, to, context);
  }
};

}  // namespace riposte::actions
