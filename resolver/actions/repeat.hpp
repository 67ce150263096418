#pragma once

#include "resolver/state/battle.hpp"

namespace riposte::actions {

struct Repeat final : Action {
  static constexpr std::string_view kName = "repeat";
  static constexpr std::string_view kDoc = "Runs a list of actions several times. They keep the default `to`.";

  ActionList actions;

  void describe(auto& field) {
    reach = Reach::kOnce;
    field.required("times", hits, "How many times, up to 1,000. It is worked out once.");
    field.required("actions", actions, "What each pass does.");
    field.optional("if", condition, "Checked before each pass. It has no `target`.");
    describe_tags(field);
  }

  void apply(Battle& battle, const Context& context) const { battle.stack.push_branch(context, actions); }

  Effects effects() const override { return {.nested = {&actions}}; }
};

}  // namespace riposte::actions
