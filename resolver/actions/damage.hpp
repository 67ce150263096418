#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/health.hpp"

namespace riposte::actions {

struct Damage final : Action {
  static constexpr std::string_view kName = "damage";
  static constexpr std::string_view kDoc = "Takes HP, through the stages of its type, `before` triggers and shields.";

  DamageKind kind;
  ActionList then;
  Formula amount;
  std::optional<Formula> strike_back;

  void describe(auto& field) {
    field.required("amount", amount, "The amount before any stage.", field.scope().with_target());
    field.optional("type", kind.type, "The damage type whose stages it passes through.");
    field.optional("ignores_shields", kind.ignores_shields, "Shields neither absorb it nor wear down.");
    field.optional(
        "strike_back", strike_back,
        "The target hits the source for this amount [at the same moment](lines.md#blows-that-land-together).",
        field.scope().with_target());
    field.optional("hits", hits, "How many times, with `to` resolved anew for each. Default: 1.");
    field.optional("then", then, "Runs after each hit that is logged, with that hit as `event`.",
                   field.scope().with_event(&spec_of(EventType::kDamage)));
    kind.is_followed_up = !then.empty();
    describe_each(field);
    field.check(!field.scope().damage_needs_to || field.has("to"), "",
                "say whom this damage hurts with 'to', such as 'event.source' or 'self'");
  }

  void apply(Battle& battle, const Context& context) const {
    const EventRef hit = rarely(strike_back) ? trade_blows(battle, context, amount, *strike_back, kind)
                                             : deal_damage(battle, context, amount, kind);
    if (!kind.is_followed_up || hit.is_draft()) return;
    const UnitId victim = battle.event(hit).target;
    Context& after = battle.stack.push_for(victim, context, then).context;
    after.event = hit;
    after[Who::kEventSource] = after.source;
    after[Who::kEventTarget] = victim;
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kDamage, EventType::kDeath, EventType::kBuffRemoved),
            .damage_type = kind.type != nullptr ? kind.type->id : Symbol::kNone,
            .nested = {&then}};
  }
};

}  // namespace riposte::actions
