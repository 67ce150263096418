#pragma once

#include "resolver/battle/buffs.hpp"

namespace riposte::actions {

struct RemoveBuff final : Action {
  static constexpr std::string_view kName = "remove_buff";
  static constexpr std::string_view kDoc = "Takes buffs off a unit, oldest first. It leaves passives alone.";

  const Buff* buff = nullptr;
  Symbol tag = Symbol::kNone;
  Count count;

  void describe(auto& field) {
    field.optional("buff", buff, "Instances of this buff.");
    field.optional("tag", tag, "Buffs with this tag.");
    field.optional("count", count, "How many at most. Default: all.");
    field.check(field.has("buff") != field.has("tag"), "", "give either 'buff' or 'tag'");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const override {
    std::int32_t left = count.value;
    remove_buffs(battle, context, context.target(), word("removed"), [&](const Instance& instance) {
      return !instance.passive && (instance.buff == buff || contains(instance.buff->tags, tag)) && left-- > 0;
    });
  }

  Effects effects() const override { return {.events = mask_of(EventType::kBuffRemoved)}; }
};

}  // namespace riposte::actions
