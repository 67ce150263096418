#pragma once

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/lines.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte::actions {

struct Lifetime {
  static constexpr std::string_view kName = "lifetime";
  static constexpr std::string_view kDoc = "How long a summon stays.";

  CountFormula turns;
  CountFormula rounds;

  void describe(auto& field) {
    field.optional("turns", turns, "Its own turns.");
    field.optional("rounds", rounds, "It leaves after this many `round_end`s.");
  }
};

struct Summon final : Action {
  static constexpr std::string_view kName = "summon";
  static constexpr std::string_view kDoc = "Adds a unit to the side of `self`, who owns it. Its id is `TEMPLATE#N`.";

  const UnitSpec* spec = nullptr;
  WholeFormula cap{limits::kUnitsPerSide};
  bool replace_oldest = false;
  bool bound = true;
  Lifetime lifetime;
  std::optional<Formula> level;
  std::optional<Formula> row;
  std::optional<Formula> slot;
  Entries<AttributeId, Formula> attributes;

  void describe(auto& field) {
    field.required("template", spec, "What it is.");
    field.optional("count", hits, "How many. Default: 1.");
    field.optional("cap", whole(cap, 1),
                   "The most of this template that the owner has at once. Past it, nothing happens.");
    field.optional("replace_oldest", replace_oldest, "At the cap, the oldest is dismissed to make room.");
    field.optional("lifetime", lifetime, "Default: for ever.");
    field.optional("bound", bound,
                   "It is dismissed when its owner dies or leaves the field. What the dead summon is never bound. "
                   "Default: `true`.");
    field.optional("level", level, "Default: the template's.");
    field.optional("row", row, "Default: the template's. If that is a full line, nothing happens.");
    field.optional("slot", slot,
                   "In a line, those from there on shift back. Elsewhere it must be free. Default: the back of the "
                   "line, or the first that is free.");
    field.optional("attributes", attributes, "Added to its base, so that it can scale with its owner.");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const Unit& owner = battle.units[context.self()];
    if (owner.place != Place::kField) return;
    if (!owner.alive() && !context.while_dying && battle.revision().dead_summon_only_by_triggers) return;
    as_one_change(battle, [&] {
      const std::int32_t in_row = row ? evaluate_count(battle, *row, context) : spec->row;
      if (!make_room(battle, context, in_row)) return;
      ++battle.summons;
      const UnitId id = battle.units.next_id();
      Newcomer newcomer = newcomer_for(battle, context);
      newcomer.row = in_row;
      newcomer.slot = take_slot(battle, context, newcomer);
      add_newcomer(battle, newcomer);
      bring_on(battle, context, EventType::kSummon, id);
    });
  }

  Effects effects() const override {
    const bool adds_some =
        std::ranges::count(attributes, AttributeId::kMaxHp, &std::pair<AttributeId, Formula>::first) > 0;
    return {.events = mask_of(EventType::kSummon, EventType::kEnter, EventType::kLeave),
            .max_hp_from = adds_some ? nullptr : spec,
            .lands_on_to = false};
  }

 private:
  bool make_room(Battle& battle, const Context& context, std::int32_t in_row) const {
    const Side side = battle.units[context.self()].side;
    const PodVector<UnitId>& members = battle.side(side).members;
    battle.spend_work(work::of(members.size()));
    const auto is_sibling = [&](UnitId id) {
      const Unit& unit = battle.units[id];
      return unit.active() && unit.summoning.owner == context.self() && unit.spec == spec;
    };
    const bool at_cap = std::ranges::count_if(members, is_sibling) >= evaluate_whole(battle, cap, context);
    if (at_cap && !replace_oldest) return false;
    const UnitId oldest = at_cap ? *std::ranges::find_if(members, is_sibling) : UnitId::kNone;
    const bool frees_a_place = at_cap && battle.units[oldest].row == in_row;
    if (!frees_a_place && !has_room_in_row(battle, side, in_row)) return false;
    const std::size_t present =
        std::ranges::count_if(members, [&](UnitId id) { return battle.units[id].place != Place::kGone; });
    if (battle.summons >= limits::kSummons || (!at_cap && present >= limits::kUnitsPerSide)) {
      warn(battle, word("summon_limit"), pointer);
      return false;
    }
    if (!at_cap && !has_room(battle)) {
      warn(battle, word("no_room"), pointer);
      return false;
    }
    if (at_cap) leave(battle, context, oldest, Place::kGone, word("dismissed"));
    return true;
  }

  std::int32_t take_slot(Battle& battle, const Context& context, const Newcomer& newcomer) const {
    const std::int32_t wanted = slot ? evaluate_count(battle, *slot, context) : 0;
    if (!battle.rules->battle.lines) return free_slot(battle, newcomer.side, newcomer.row, wanted);
    return make_way(battle, context, newcomer.side, newcomer.row, slot ? wanted : kBackOfLine);
  }

  Newcomer newcomer_for(Battle& battle, const Context& context) const {
    const auto length = [&](const CountFormula& part) {
      return part.formula ? evaluate_count(battle, *part.formula, context) : 0;
    };
    const Unit& owner = battle.units[context.self()];
    const bool is_aimed = context.skill != nullptr && battle.aims_at_cell(*context.skill);
    const bool can_bind = owner.alive() || battle.revision().binds_summons_to_the_dead;
    Newcomer newcomer{.spec = spec,
                      .side = owner.side,
                      .summoning = {.owner = context.self(), .bound = bound && can_bind},
                      .near = is_aimed ? context.aim : owner.at};
    newcomer.summoning.left.turns = length(lifetime.turns);
    newcomer.summoning.left.rounds = length(lifetime.rounds);
    newcomer.level = level ? evaluate_count(battle, *level, context) : spec->level;
    for (const auto& [attribute, formula] : attributes)
      newcomer.bonuses.emplace_back(attribute, evaluate(battle, formula, context));
    return newcomer;
  }
};

}  // namespace riposte::actions
