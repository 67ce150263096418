#pragma once

#include "resolver/actions/buff_filter.hpp"

namespace riposte::actions {

struct RemoveBuff final : Action {
  static constexpr std::string_view kName = "remove_buff";
  static constexpr std::string_view kDoc = "Takes buffs off a unit. It leaves passives alone.";

  BuffFilter filter;

  void describe(auto& field) {
    filter.describe(field);
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    filter.for_each(battle, context, [&](InstanceId id) { remove_buff(battle, context, id, word("removed")); });
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kBuffRemoved), .removes = filter.buff, .buff_tag = filter.tag};
  }
};

}  // namespace riposte::actions
