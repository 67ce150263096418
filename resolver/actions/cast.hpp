#pragma once

#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte::actions {

struct Cast final : Action {
  static constexpr std::string_view kName = "cast";
  static constexpr std::string_view kDoc =
      "Has `self` cast a skill, within this step: free, and whatever its cooldown and its `if` say.";

  const Skill* skill = nullptr;
  std::optional<Formula> rank;

  void describe(auto& field) {
    field.required("skill", skill, "Which.");
    field.optional("to", to, "Its targets. Default: the skill's own `target`.");
    field.optional("rank", rank, "Default: the rank that `self` knows it at, or 1.");
    field.optional("by", by, "Always `self`.");
    field.check(by == Who::kSelf, "by", "a skill is always cast by 'self'");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const override {
    Unit& caster = battle.units[context.self()];
    if (!caster.alive() && !context.while_dying) return fizzle(battle, context, *skill, word("dead"));
    if (caster.place != Place::kField) return fizzle(battle, context, *skill, word("absent"));
    if (battle.stunned(caster)) return fizzle(battle, context, *skill, word("stunned"));
    if (const Symbol ban = ban_on(caster, *skill); ban != Symbol::kNone) return fizzle(battle, context, *skill, ban);
    battle.spend_work(work::kKept);
    const KnownSkill* known = find_skill(caster, skill->id);
    const Context casting = skill_context(
        context, *skill, rank ? evaluate_count(battle, *rank, context) : (known != nullptr ? known->rank : 1));
    const Slice targets = to.kind == Selector::Kind::kDefault ? select(battle, skill->target, casting)
                                                              : named_targets(battle, context, casting);
    if (targets.empty()) return fizzle(battle, context, *skill, word("no_target"));
    start_cast(battle, casting, targets, Payment::kFree);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kCast, EventType::kFizzle, EventType::kMiss), .casts = skill};
  }

 private:
  Slice named_targets(Battle& battle, const Context& context, const Context& casting) const {
    const Slice targets = select_for_action(battle, to, context);
    const auto is_out_of_reach = [&](UnitId id) {
      const Unit& named = battle.units[id];
      const bool can_be_named =
          (named.active() || (named.is(Among::kDead) && skill->reaches_dead)) && !is_untargetable(battle, casting, id);
      const bool is_there = to.kind == Selector::Kind::kPool || can_be_named;
      return !is_there || !is_in_range(battle, skill->target, casting, named.at);
    };
    battle.stack.picks.erase_above(targets.begin, is_out_of_reach);
    return battle.stack.picks_from(targets.begin);
  }
};

}  // namespace riposte::actions
