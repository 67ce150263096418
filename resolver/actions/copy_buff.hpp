#pragma once

#include "resolver/actions/buff_filter.hpp"
#include "resolver/mechanics/casting.hpp"

namespace riposte::actions {

struct CopyBuff final : Action {
  static constexpr std::string_view kName = "copy_buff";
  static constexpr std::string_view kDoc =
      "Applies a unit's buffs to others, with their stacks, values, shield and what is left of their duration. It can "
      "read a dying unit.";

  BuffFilter filter;
  Selector onto;
  bool move = false;

  void describe(auto& field) {
    reach = Reach::kEachLivingOrDying;
    filter.describe(field);
    field.required("onto", onto, "Who receives them. The unit that has them is passed over.");
    field.optional("move", move, "The unit that has them loses them, if there is anyone to receive them.");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const UnitId holder = context.target();
    const Slice receivers = select_for_action(battle, onto, context);
    filter.for_each(battle, context, [&](InstanceId id) {
      if (battle.instances[id].buff->is_wide()) return;
      battle.spend_work(work::of(receivers.size()));
      Context giving = context;
      for (std::uint32_t i = receivers.begin; i < receivers.end; ++i) {
        const UnitId receiver = giving[Who::kTarget] = battle.stack.picks[i];
        if (receiver == holder || !battle.units[receiver].active()) continue;
        if (move) remove_buff(battle, context, id, word("stolen"));
        give_copy(battle, giving, id);
      }
    });
    battle.stack.picks.cut_back(receivers.begin);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kBuffAdded, EventType::kBuffRemoved),
            .adds = filter.buff,
            .buff_tag = filter.tag,
            .lands_on_to = false};
  }

 private:
  void give_copy(Battle& battle, const Context& context, InstanceId id) const {
    const Instance original = battle.instances[id];
    battle.spend_work(work::of(original.buff->values.formulas.size()));
    battle.scratch.given_values.clear();
    for (std::uint32_t i = 0; i < original.buff->values.formulas.size(); ++i)
      battle.scratch.given_values.emplace_back(i, battle.cells[original.cells + i]);
    add_buff(battle, context, *original.buff,
             {.stacks = original.stacks,
              .values = battle.scratch.given_values,
              .duration = original.left,
              .shield = original.shield,
              .pointer = pointer});
  }
};

}  // namespace riposte::actions
