#pragma once

#include "resolver/mechanics/buffs.hpp"

namespace riposte::actions {

/// Which of a unit's buffs an action means. It never means a passive.
struct BuffFilter {
  const Buff* buff = nullptr;
  Symbol tag = Symbol::kNone;
  Count count;

  void describe(auto& field) {
    field.optional("buff", buff, "Instances of this buff.");
    field.optional("tag", tag, "Buffs with this tag that are `dispellable`.");
    field.optional("count", count, "How many at most, oldest first. Default: all.");
    field.check(field.has("buff") != field.has("tag"), "", "give either 'buff' or 'tag'");
  }

  void for_each(Battle& battle, UnitId unit, const auto& visit) const {
    std::int32_t left = count.value;
    for_each_buff(battle, unit, [&](InstanceId id) {
      const Instance& held = battle.instances[id];
      const bool meant = held.buff == buff || (held.buff->dispellable && contains(held.buff->tags, tag));
      if (meant && !held.passive && left-- > 0) visit(id);
    });
  }
};

}  // namespace riposte::actions
