#pragma once

#include "resolver/mechanics/pets.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte::actions {

struct Switch final : Action {
  static constexpr std::string_view kName = "switch";
  static constexpr std::string_view kDoc =
      "A unit on the bench takes the position of `self`. A unit on the field gives its position to the first on its "
      "bench. A pet changes places with another of its owner's. Summons don't switch.";

  void describe(auto& field) { describe_each(field); }

  void apply(Battle& battle, const Context& context) const {
    battle.spend_work(work::of(battle.units.size()));
    const Unit& target = battle.units[context.target()];
    if (target.is_pet()) return switch_pet(battle, context);
    const bool comes_in = target.place == Place::kBench;
    const UnitId outgoing = comes_in ? context.self() : context.target();
    const UnitId incoming = comes_in ? context.target() : first_on_bench(battle, target.side);
    const Unit& old = battle.units[outgoing];
    if (incoming == UnitId::kNone || !old.active() || old.owner() != UnitId::kNone || old.side != target.side) return;
    swap_in(battle, context, outgoing, incoming, word("switched"));
  }

  Effects effects() const override { return {.events = mask_of(EventType::kLeave, EventType::kEnter)}; }
};

}  // namespace riposte::actions
