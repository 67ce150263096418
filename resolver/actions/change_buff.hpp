#pragma once

#include "resolver/actions/buff_filter.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"

namespace riposte::actions {

struct ChangeBuff final : Action {
  static constexpr std::string_view kName = "change_buff";
  static constexpr std::string_view kDoc =
      "Adds to the stacks or the duration of buffs, or takes from them, without applying them again. A buff with "
      "nothing left is removed.";

  BuffFilter filter;
  Formula stacks;
  std::array<Formula, kDurationParts.size()> duration;

  void describe(auto& field) {
    const Scope scope = field.scope().with_target();
    filter.describe(field);
    field.optional("stacks", stacks, "The change, up to the buff's `max_stacks`.", scope);
    field.optional("turns", duration[0], "The change, for a buff that counts turns.", scope);
    field.optional("rounds", duration[1], "The change, for a buff that counts rounds.", scope);
    field.optional("uses", duration[2], "The change, for a buff that counts uses.", scope);
    field.check(field.has("stacks") || field.has("turns") || field.has("rounds") || field.has("uses"), "",
                "give 'stacks', 'turns', 'rounds' or 'uses'");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const std::int64_t more_stacks = round(evaluate(battle, stacks, context)).whole();
    std::array<std::int64_t, kDurationParts.size()> longer{};
    for (std::size_t i = 0; i < longer.size(); ++i) longer[i] = round(evaluate(battle, duration[i], context)).whole();
    filter.for_each(battle, context, [&](InstanceId id) { change(battle, context, id, more_stacks, longer); });
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kBuffChanged, EventType::kBuffRemoved), .buff_tag = filter.tag};
  }

 private:
  static void change(Battle& battle, const Context& context, InstanceId id, std::int64_t more_stacks,
                     std::span<const std::int64_t> longer) {
    Instance& held = battle.instances[id];
    const std::int32_t most =
        held.buff->reapply == Reapply::kStack
            ? std::min(max_stacks_of(battle, *held.buff, held.bearer, held.caster), held.buff->stack_limit)
            : 1;
    const auto count = static_cast<std::int32_t>(std::clamp<std::int64_t>(held.stacks + more_stacks, 0, most));
    if (count == 0) return remove_buff(battle, context, id, word("removed"));
    Duration left = held.left;
    for (std::size_t i = 0; i < longer.size(); ++i) {
      std::int32_t& part = left.*kDurationParts[i];
      if (part == 0) continue;
      part = static_cast<std::int32_t>(std::clamp<std::int64_t>(part + longer[i], 0, limits::kLongestDuration));
      if (part == 0) return remove_buff(battle, context, id, word("expired"));
    }
    if (count == held.stacks && left == held.left) return;
    held.stacks = count;
    held.left = left;
    log_buff_changed(battle, context, id);
  }
};

}  // namespace riposte::actions
