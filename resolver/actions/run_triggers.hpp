#pragma once

#include "resolver/actions/buff_filter.hpp"
#include "resolver/mechanics/triggers.hpp"

namespace riposte::actions {

struct RunTriggers final : Action {
  static constexpr std::string_view kName = "run_triggers";
  static constexpr std::string_view kDoc =
      "[Runs triggers](mechanics.md#running-triggers) of a unit's buffs and passives now, without their event.";

  BuffFilter filter{.only_reads = true};
  Moment moment;

  void describe(auto& field) {
    reach = Reach::kEachLivingOrDying;
    filter.describe(field);
    field.required("on", MomentField{moment, Phase::kOn}, "Their triggers with this `on`.");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    filter.for_each(battle, context, [&](InstanceId id) { run_triggers(battle, context, id, moment); });
  }

  Effects effects() const override { return {.buff_tag = filter.tag, .runs = &moment, .runs_buff = filter.buff}; }
};

}  // namespace riposte::actions
