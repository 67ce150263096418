#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/projectiles.hpp"

namespace riposte::actions {

struct Fire final : Action {
  static constexpr std::string_view kName = "projectile";
  static constexpr std::string_view kDoc =
      "Fires something that flies at the end of each round, and outlives its caster.";
  static constexpr auto kFlightNames = std::to_array<std::string_view>({"homing", "straight", "piercing"});

  Projectile::Flight flight = Projectile::Flight::kHoming;
  Formula speed{Fixed::from_whole(limits::kLongestReach)};
  CountFormula rounds;
  Formula range{Fixed::from_whole(limits::kLongestReach)};
  Pool affects = Pool::kEnemies;
  bool at_aim = false;
  Values values;
  ActionList then;

  void describe(auto& field) {
    field.optional("flight", choice(flight, kFlightNames),
                   "`homing`, the default, always arrives. `straight` hits the first in its way, and `piercing` all.");
    field.optional("at_aim", at_aim, "One is fired at the skill's cell, in place of one at each unit in `to`.");
    const bool homing = flight == Projectile::Flight::kHoming;
    const Scope scope = field.scope().with_target(!at_aim);
    field.optional("speed", speed, "Cells in a round. Default: all the way.", scope);
    field.optional("rounds", rounds, "For `homing`: it arrives at the end of this many rounds, whatever the distance.",
                   scope);
    field.optional("range", range, "For the others: how many cells it flies. Default: as far as a wall.", scope);
    field.optional("affects", choice(affects, kSidePoolNames), "For the others: whom it can hit. Default: `enemies`.");
    field.optional("values", values, "Worked out as it is fired, for `then` to read by name.", scope);
    field.check(!homing || !(at_aim || field.has("range") || field.has("affects")), "flight",
                "'at_aim', 'range' and 'affects' need a 'straight' or 'piercing' flight");
    field.check(homing || !rounds.formula, "rounds", "'rounds' needs a 'homing' flight");
    Scope inner = field.scope().with_event(nullptr);
    const std::vector<std::string_view> names{values.names.names().begin(), values.names.names().end()};
    inner.lets = &names;
    inner.inputs = nullptr;
    ++inner.flights;
    field.required("then", then,
                   "Runs on each unit that it hits. The caster's attributes are read as they were when it fired.",
                   inner);
    describe_each(field);
    field.check(!at_aim || !(field.has("to") || field.has("if")), "at_aim", "with 'at_aim' there is no 'to' or 'if'");
    if (at_aim) reach = Reach::kOnce;
  }

  void apply(Battle& battle, const Context& context) const {
    Projectile projectile{
        .flight = flight, .affects = affects, .target = at_aim ? UnitId::kNone : context.target(), .actions = &then};
    projectile.speed = evaluate_count(battle, speed, context);
    if (rounds.formula) projectile.rounds_left = evaluate_count(battle, *rounds.formula, context);
    const int length = evaluate_cells(battle, range, context);
    battle.spend_work(work::of(values.formulas.size(), work::kKept));
    for (const Formula& formula : values.formulas) projectile.values.push_back(evaluate(battle, formula, context));
    fire_projectile(battle, context, std::move(projectile), length, pointer);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kProjectile, EventType::kImpact), .lands_on_to = false, .nested = {&then}};
  }
};

}  // namespace riposte::actions
