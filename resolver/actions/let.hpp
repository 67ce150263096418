#pragma once

#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct Let final : Action {
  static constexpr std::string_view kName = "let";
  static constexpr std::string_view kDoc =
      "Works out values once, dice included, for the actions in `then` to read by name.";

  Values values;
  ActionList then;
  /// How many values the `let`s around it have.
  std::uint32_t outer_count = 0;

  void describe(auto& field) {
    bool for_each = false;
    field.optional("for_each", for_each,
                   "It runs for each unit in `to`, which is `target` in the values and the default `to` in `then`.");
    field.required("values", values, "By name. They are worked out in order of name, and can't read each other.",
                   field.scope().with_target(for_each));
    Scope inner = field.scope();
    std::vector<std::string_view> names = inner.lets != nullptr ? *inner.lets : std::vector<std::string_view>{};
    outer_count = names.size();
    names.insert(names.end(), values.names.names().begin(), values.names.names().end());
    inner.lets = &names;
    inner.damage_needs_to &= !for_each;
    field.required("then", then, "What reads them.", inner);
    describe_each(field);
    field.check(for_each || !field.has("to"), "to", "'to' needs 'for_each'");
    field.check(for_each || !field.has("if"), "if", "'if' needs 'for_each'; put this inside an 'if' action");
    field.check(!field.has("by"), "by", "'by' belongs on the actions in 'then'");
    if (!for_each) reach = Reach::kOnce;
  }

  void apply(Battle& battle, const Context& context) const {
    Stack& stack = battle.stack;
    battle.spend_work(work::of(values.formulas.size(), work::kAction));
    Context inner = context;
    if (outer_count == 0) inner.lets = stack.lets.size();
    // What lies above the outer values belongs to frames that have ended.
    stack.lets.resize(inner.lets + outer_count);
    for (const Formula& formula : values.formulas) {
      const Fixed value = evaluate(battle, formula, context);
      stack.lets.push_back(value);
    }
    if (reach == Reach::kOnce) return stack.push_branch(inner, then);
    stack.push_for(context.target(), inner, then);
  }

  Effects effects() const override { return {.nested = {&then}}; }
};

}  // namespace riposte::actions
