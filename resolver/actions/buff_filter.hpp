#pragma once

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

/// Which of its target's buffs an action means.
struct BuffFilter {
  /// An action that leaves buffs as they are also reaches passives, and those that are not dispellable.
  bool only_reads = false;
  const Buff* buff = nullptr;
  Symbol tag = Symbol::kNone;
  std::optional<Who> caster;
  Count count;

  void describe(auto& field) {
    field.optional("buff", buff, "Instances of this buff.");
    field.optional("tag", tag, only_reads ? "Buffs with this tag." : "Buffs with this tag that are `dispellable`.");
    field.optional("caster", caster, "Only those that this unit applied last. Default: anyone's.");
    field.optional("count", count, "How many at most, oldest first. Default: all.", field.scope().with_target());
    field.check(field.has("buff") != field.has("tag"), "", "give either 'buff' or 'tag'");
  }

  void for_each(Battle& battle, const Context& context, const auto& visit) const {
    std::int32_t left = evaluate_whole(battle, count, context);
    const auto is_meant = [&](const Instance& held) {
      const bool is_named =
          held.buff == buff || ((only_reads || held.buff->dispellable) && contains(held.buff->tags, tag));
      return is_named && (only_reads || !held.passive) && (!caster || held.caster == context[*caster]) && left-- > 0;
    };
    as_one_change(battle, [&] { for_each_buff(battle, context.target(), is_meant, visit); });
  }
};

}  // namespace riposte::actions
