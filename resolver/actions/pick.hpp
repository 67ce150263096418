#pragma once

#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct Option {
  static constexpr std::string_view kName = "option";
  static constexpr std::string_view kDoc = "One thing that a `pick` action may do.";

  Formula weight{kOne};
  ActionList actions;

  void describe(auto& field) {
    field.optional("weight", weight, "Its share of the chance. Default: 1.");
    field.optional("actions", actions, "What it does. They keep the default `to`.");
  }
};

struct Pick final : Action {
  static constexpr std::string_view kName = "pick";
  static constexpr std::string_view kDoc = "Does one of several things, at random by weight.";

  std::vector<Option> options;

  void describe(auto& field) {
    field.required("options", options, "With no weight above 0, nothing happens.");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const {
    battle.spend_work(work::of(options.size()));
    battle.scratch.amounts.clear();
    for (const Option& option : options) battle.scratch.amounts.push_back(evaluate(battle, option.weight, context));
    const auto drawn =
        draw_by_weight(battle.dice, options.size(), [&](std::size_t place) { return battle.scratch.amounts[place]; });
    if (drawn) battle.stack.push_branch(context, options[*drawn].actions);
  }

  Effects effects() const override {
    Effects effects;
    for (const Option& option : options) effects.nested.push_back(&option.actions);
    return effects;
  }
};

}  // namespace riposte::actions
