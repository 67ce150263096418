#pragma once

#include "resolver/mechanics/forms.hpp"

namespace riposte::actions {

struct Transform final : Action {
  static constexpr std::string_view kName = "transform";
  static constexpr std::string_view kDoc =
      "Gives a unit a template's attributes, growth, skills, passives and tags. It keeps its level, equipment, buffs, "
      "resources and share of HP.";

  const UnitSpec* form = nullptr;
  bool survives_death = false;

  void describe(auto& field) {
    field.optional("template", form, "Default: the unit's own form again.");
    field.optional("survives_death", survives_death, "Death does not end the form.");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    battle.units[context.target()].form_survives_death = survives_death;
    transform(battle, context, form);
  }

  Effects effects() const override { return {.events = mask_of(EventType::kTransform), .max_hp_from = form}; }
};

}  // namespace riposte::actions
