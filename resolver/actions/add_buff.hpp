#pragma once

#include "resolver/battle/buffs.hpp"
#include "resolver/battle/evaluate.hpp"

namespace riposte::actions {

struct AddBuff final : Action {
  static constexpr std::string_view kName = "add_buff";
  static constexpr std::string_view kDoc = "Applies a buff. The action's source becomes the buff's `caster`.";

  const Buff* buff = nullptr;
  std::optional<Formula> stacks;

  void describe(auto& field) {
    field.required("buff", buff, "Which.");
    field.optional("stacks", stacks, "With `reapply: stack`: how many to add. Default: 1.",
                   field.scope().with_target());
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const override {
    const std::int64_t count = stacks ? evaluate_amount(battle, *stacks, context).whole() : 1;
    if (count > 0) add_buff(battle, context, *buff, count, pointer);
  }

  Effects effects() const override {
    return {
        .events = mask_of(EventType::kBuffAdded, EventType::kBuffRemoved), .adds = buff, .stacks = stacks.has_value()};
  }
};

}  // namespace riposte::actions
