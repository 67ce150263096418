#pragma once

#include "resolver/mechanics/inputs.hpp"

namespace riposte::actions {

struct Ask final : Action {
  static constexpr std::string_view kName = "ask";
  static constexpr std::string_view kDoc =
      "Has a unit's player [choose](turns.md#inputs) in the middle of a skill or a reaction. The battle waits "
      "meanwhile.";

  Inputs inputs;
  ActionList then;
  ActionList otherwise;

  void describe(auto& field) {
    field.required("inputs", inputs, "By name. In them, `self` is the unit that chooses.",
                   field.scope().without_dice());
    field.check(!inputs.empty(), "inputs", "give at least one input");
    Scope answered = field.scope();
    answered.inputs = &inputs.names;
    answered.damage_needs_to &= !field.has("to");
    field.required("then", then, "What reads them, as `input.NAME`.", answered);
    field.optional("else", otherwise, "Runs instead if some input has too little to choose from.");
    field.optional("to", to,
                   "Each of these chooses in turn, and is then the default `to`. Without this `self` does, and the "
                   "default stays.");
    field.optional("if", condition, "Checked for each unit in `to`. With no `to`, it has no `target`.",
                   field.scope().with_target(field.has("to")));
    describe_tags(field);
    reach = field.has("to") ? Reach::kEachLivingOrDying : Reach::kOnce;
  }

  void apply(Battle& battle, const Context& context) const {
    Stack& stack = battle.stack;
    const UnitId chooser = context.target();
    Context choosing = context;
    choosing[Who::kSelf] = chooser;
    const bool can_choose = offers_of(battle, inputs, choosing, Asker::kAction).has_value();
    if (reach == Reach::kOnce) {
      stack.push_branch(context, can_choose ? then : otherwise);
    } else {
      stack.push_for(chooser, context, can_choose ? then : otherwise);
    }
    if (!can_choose) return;
    stack.asking = {&inputs, chooser};
    if (battle.questions.commanded[index_of(battle.units[chooser].side)]) throw AnswerNeeded{};
    finish_asking(battle, {});
  }

  Effects effects() const override { return {.nested = {&then, &otherwise}}; }
};

}  // namespace riposte::actions
