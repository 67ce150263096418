#pragma once

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct AddBuff final : Action {
  static constexpr std::string_view kName = "add_buff";
  static constexpr std::string_view kDoc = "Applies a buff. The action's source becomes the buff's `caster`.";

  const Buff* buff = nullptr;
  std::optional<Formula> stacks;
  std::vector<std::pair<std::uint32_t, Formula>> values;

  void describe(auto& field) {
    const Scope scope = field.scope().with_target();
    field.required("buff", buff, "Which.");
    field.optional("stacks", stacks, "With `reapply: stack`: how many to add. Default: 1.", scope);
    field.optional("values", GivenValues<Formula>{buff != nullptr ? &buff->values.names : nullptr, values},
                   "Parameters: they replace those of the buff's own `values`.", scope);
    describe_each(field);
  }

  [[gnu::flatten]] void apply(Battle& battle, const Context& context) const {
    const std::int64_t count = stacks ? evaluate_amount(battle, *stacks, context).whole() : 1;
    if (count == 0) return;
    battle.spend_work(work::of(values.size()));
    battle.scratch.given_values.clear();
    for (const auto& [place, formula] : values)
      battle.scratch.given_values.emplace_back(place, evaluate(battle, formula, context));
    add_buff(battle, context, *buff, {.stacks = count, .values = battle.scratch.given_values, .pointer = pointer});
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kBuffAdded), .adds = buff, .stacks = stacks.has_value()};
  }
};

}  // namespace riposte::actions
