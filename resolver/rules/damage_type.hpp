#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/fields.hpp"

namespace riposte {

struct Stage {
  static constexpr std::string_view kName = "stage";
  static constexpr std::string_view kDoc = "One step of a damage type, such as a critical, armour or variance.";

  Identifier name;
  Formula condition{kOne};
  Formula amount;

  void describe(auto& field) {
    field.required("name", name,
                   "Shown in the breakdown. Later stages read `stage.NAME`, and triggers `event.stage.NAME`.");
    field.optional("if", condition, "The stage applies only if this holds.");
    field.required("amount", amount, "The new amount. `amount` is the amount so far, and `self` the damage's source.");
    Tags unread;
    field.labels(unread);
  }
};

struct DamageType : Definition {
  std::vector<Stage> stages;
  /// All of them in one run of the machine, which starts with the amount.
  Formula passage;

  void join_stages(const Symbols& symbols);
};

/// Code that works out an amount, and then takes it through a type's `passage`.
std::vector<Instruction> code_through(const Formula& passage, const Formula& amount);

}  // namespace riposte
