#pragma once

#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct If final : Action {
  static constexpr std::string_view kName = "if";
  static constexpr std::string_view kDoc = "Runs one of two lists of actions, which keep the default `to`.";

  Formula test;
  ActionList then;
  ActionList otherwise;

  void describe(auto& field) {
    field.required("condition", test, "Checked once. It has no `target`.");
    field.optional("then", then, "Runs if it holds.");
    field.optional("else", otherwise, "Runs if not.");
    field.check(field.has("then") || field.has("else"), "then", "'then' or 'else' is required");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const ActionList& branch = holds(battle, test, context) ? then : otherwise;
    if (!branch.empty()) battle.stack.push_branch(context, branch);
  }

  Effects effects() const override { return {.nested = {&then, &otherwise}}; }
};

}  // namespace riposte::actions
