#pragma once

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

/// Which of its target's buffs an action means. It never means a passive.
struct BuffFilter {
  const Buff* buff = nullptr;
  Symbol tag = Symbol::kNone;
  Count count;

  void describe(auto& field) {
    field.optional("buff", buff, "Instances of this buff.");
    field.optional("tag", tag, "Buffs with this tag that are `dispellable`.");
    field.optional("count", count, "How many at most, oldest first. Default: all.", field.scope().with_target());
    field.check(field.has("buff") != field.has("tag"), "", "give either 'buff' or 'tag'");
  }

  void for_each(Battle& battle, const Context& context, const auto& visit) const {
    std::int32_t left = evaluate_whole(battle, count, context);
    const auto is_meant = [&](const Instance& held) {
      const bool is_named = held.buff == buff || (held.buff->dispellable && contains(held.buff->tags, tag));
      return is_named && !held.passive && left-- > 0;
    };
    as_one_change(battle, [&] { for_each_buff(battle, context.target(), is_meant, visit); });
  }
};

}  // namespace riposte::actions
