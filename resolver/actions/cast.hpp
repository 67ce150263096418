#pragma once

#include "resolver/mechanics/card_selection.hpp"
#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte::actions {

struct Cast final : Action {
  static constexpr std::string_view kName = "cast";
  static constexpr std::string_view kDoc =
      "Has `self` cast a skill, within this step: free, and whatever its cooldown and its `if` say.";

  const Skill* named = nullptr;
  SkillSource skill_of;
  std::optional<Formula> rank;

  void describe(auto& field) {
    field.optional("skill", named, "Which.");
    field.optional("skill_of", skill_of,
                   "In place of `skill`: that of the `event` heard, or of a card, which stays where it is. With none, "
                   "nothing happens.");
    field.check(field.has("skill") || field.has("skill_of"), "skill", "'skill' is required");
    field.check(!field.has("skill") || !field.has("skill_of"), "skill_of", "give either 'skill' or 'skill_of'");
    field.optional("to", to, "Its targets. Default: the skill's own `target`.");
    field.optional("rank", rank, "Default: its card's, or the rank that `self` knows it at, or 1.");
    field.optional("by", by, "Always `self`.");
    field.check(by == Who::kSelf, "by", "a skill is always cast by 'self'");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const {
    if (named != nullptr) return cast(battle, context, named, CardId::kNone);
    const auto [skill, card] = find_source(battle, context);
    if (skill == nullptr) return;
    if (casts_under_way(battle) >= limits::kCastDepth) return warn(battle, word("cast_limit"), pointer);
    cast(battle, context, skill, card);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kCast, EventType::kFizzle, EventType::kMiss),
            .casts = named,
            .casts_any = named == nullptr};
  }

 private:
  std::pair<const Skill*, CardId> find_source(Battle& battle, const Context& context) const {
    if (skill_of.is_event) {
      const Event& event = battle.event(context.event);
      const bool has_card = spec_of(event.type).find("card") != nullptr;
      return {battle.rules->skill_named[event.skill()],
              has_card ? card_numbered(event.numbers[Event::kCard]) : CardId::kNone};
    }
    const std::vector<CardId> cards = select_cards(battle, skill_of.cards, context);
    if (cards.empty()) return {};
    return {battle.cards[cards.front()].skill, cards.front()};
  }

  /// Each has a cause of its own, which the lists within it share.
  static int casts_under_way(Battle& battle) {
    battle.spend_work(work::of(battle.stack.frames.size()));
    int count = 0;
    Seq cause = 0;
    for (const Frame& frame : battle.stack.frames)
      count += int{frame.context.skill != nullptr && std::exchange(cause, frame.context.cause) != frame.context.cause};
    return count;
  }

  void cast(Battle& battle, const Context& context, const Skill* skill, CardId card) const {
    Unit& caster = battle.units[context.self()];
    if (!caster.alive() && !context.while_dying) return fizzle(battle, context, *skill, word("dead"));
    if (caster.place != Place::kField) return fizzle(battle, context, *skill, word("absent"));
    if (battle.stunned(caster)) return fizzle(battle, context, *skill, word("stunned"));
    if (const Symbol ban = ban_on(caster, *skill); ban != Symbol::kNone) return fizzle(battle, context, *skill, ban);
    battle.spend_work(work::kKept);
    const KnownSkill* known = find_skill(caster, skill->id);
    const std::int32_t own_rank =
        card != CardId::kNone ? battle.cards[card].rank : (known != nullptr ? known->rank : 1);
    Context casting = skill_context(context, *skill, rank ? evaluate_count(battle, *rank, context) : own_rank);
    casting.card = card;
    const Slice targets = to.kind == Selector::Kind::kDefault ? select(battle, skill->target, casting)
                                                              : named_targets(battle, context, casting);
    if (targets.empty()) return fizzle(battle, context, *skill, word("no_target"));
    start_cast(battle, casting, targets, Payment::kFree);
  }

  Slice named_targets(Battle& battle, const Context& context, const Context& casting) const {
    const Skill* skill = casting.skill;
    const Slice targets = select_for_action(battle, to, context);
    const auto is_out_of_reach = [&](UnitId id) {
      const Unit& unit = battle.units[id];
      const bool can_be_named =
          (unit.active() || (unit.is(Among::kDead) && skill->reaches_dead)) && !is_untargetable(battle, casting, id);
      const bool is_there = to.kind == Selector::Kind::kPool || can_be_named;
      return !is_there || !is_in_range(battle, skill->target, casting, unit.at);
    };
    battle.stack.picks.erase_above(targets.begin, is_out_of_reach);
    return battle.stack.picks_from(targets.begin);
  }
};

}  // namespace riposte::actions
