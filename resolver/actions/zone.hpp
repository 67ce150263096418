#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte::actions {

struct PlaceZone final : Action {
  static constexpr std::string_view kName = "zone";
  static constexpr std::string_view kDoc =
      "Lays a ground effect, whose buff units bear while they stand in it, or a trap, which stops the first to step on "
      "it and gives it the buff.";

  const Buff* buff = nullptr;
  std::optional<CellFormula> at;
  Area area;
  CountFormula rounds;
  bool trap = false;

  void describe(auto& field) {
    field.required("buff", buff, "What it gives. `self` is its caster.");
    field.optional("at", at, "Default: the cell that the skill is aimed at, or in a trigger the bearer's.");
    field.optional("area", area, "Default: that one cell, for enemies.");
    field.optional("rounds", rounds, "It ends after this many `round_end`s. Default: never.");
    field.optional("trap", trap, "It is a trap, and is gone once sprung.");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const {
    if (battle.field.grid == nullptr) return;
    const GridCell aim =
        at ? evaluate_cell(battle, *at, context) : (context.aim ? context.aim : battle.units[context.self()].at);
    const std::int32_t length = rounds.formula ? evaluate_count(battle, *rounds.formula, context) : 0;
    find_area(battle, area, context, aim);
    place_zone(battle, context,
               {.rounds = length,
                .caster = context.self(),
                .affects = area.affects,
                .trap = trap,
                .buff = buff,
                .cells = battle.scratch.cells},
               pointer);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kZoneAdded, EventType::kBuffAdded), .adds = buff, .lands_on_to = false};
  }
};

}  // namespace riposte::actions
