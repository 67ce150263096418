#pragma once

#include "resolver/rules/action_list.hpp"
#include "resolver/state/battle.hpp"

namespace riposte::actions {

struct Run final : Action {
  static constexpr std::string_view kName = "run";
  static constexpr std::string_view kDoc = "Runs one of the ruleset's `action_lists`.";

  /// The list, written out with these arguments.
  ActionList actions;

  void describe(auto& field) {
    field.required("list", ListName{}, "Which.");
    field.optional("arguments", ListArguments{}, "A formula or an id for each of its `parameters`.");
    field.optional("to", to,
                   "It runs for each of these, as the default `to`. Without this it runs once, and keeps the default.");
    field.optional("if", condition, "Checked for each unit in `to`. With no `to`, it has no `target`.",
                   field.scope().with_target(field.has("to")));
    describe_tags(field);
    if (!field.has("to")) reach = Reach::kOnce;
  }

  void apply(Battle& battle, const Context& context) const {
    if (reach == Reach::kOnce) return battle.stack.push_branch(context, actions);
    battle.stack.push_for(context.target(), context, actions);
  }

  Effects effects() const override { return {.nested = {&actions}}; }
};

}  // namespace riposte::actions
