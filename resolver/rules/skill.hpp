#pragma once

#include "resolver/rules/action.hpp"
#include "resolver/rules/definition.hpp"

namespace riposte {

struct Skill : Definition {
  static constexpr std::string_view kName = "skill";
  static constexpr std::string_view kDoc = "What a unit does with its turn, or a `cast` action casts.";

  Selector target{.kind = Selector::Kind::kPool, .count = {1}};
  Entries<ResourceId, Formula> cost;
  std::int32_t cooldown = 0;
  Formula condition{kOne};
  Formula accuracy{kOne};
  bool basic = false;
  ActionList actions;

  /// It can do something for a dead target, so a `cast` action does not pass over one.
  bool reaches_dead = false;

  void describe(auto& field) {
    const Scope looking = field.scope().without_dice();
    field.optional("target", target, "Whom it is cast on. Default: the first living enemy.", looking);
    field.optional("cost", cost, "Resources to pay, by name.", looking);
    field.optional("cooldown", whole(cooldown, 0), "It can't be chosen in the unit's next so many turns.");
    field.optional("if", condition, "It can be chosen only while this holds.", looking);
    field.optional("accuracy", accuracy, "The chance to hit, rolled once for each target.",
                   field.scope().with_target());
    field.optional("basic", basic, "Silence does not forbid it.");
    field.optional("actions", actions, "Each runs on each target in turn.");
    field.labels(tags);
  }
};

}  // namespace riposte
