#pragma once

#include "resolver/rules/action.hpp"
#include "resolver/rules/definition.hpp"
#include "resolver/rules/inputs.hpp"
#include "resolver/rules/space.hpp"
#include "resolver/rules/state.hpp"
#include "resolver/rules/timing.hpp"

namespace riposte {

/// By the places of `Vocabulary::skill_fields`: a number, or a symbol. Those that a skill lacks are 0.
struct SkillFields {
  std::vector<Fixed> values;

  Fixed operator[](std::size_t place) const { return place < values.size() ? values[place] : kZero; }
};

/// What a skill costs, by resource or `hp`, in order of name.
struct Cost : std::vector<std::pair<ResourceId, Formula>> {
  /// The skill's inputs, and then what is paid of each.
  InputNames names;
};

struct Skill : Definition {
  static constexpr std::string_view kName = "skill";
  static constexpr std::string_view kDoc = "What a unit does with its turn, or a `cast` action casts.";

  enum class Aim : std::uint8_t { kUnit, kCell };
  static constexpr auto kAimNames = std::to_array<std::string_view>({"unit", "cell"});

  // What every turn reads comes first, to share cache lines.
  /// Its weight in millionths, if it is plain, and on a named unit or the first enemy; otherwise 0.
  std::int64_t plain_weight = 0;
  /// The states under which it can't be cast.
  States forbidden_by = States::kNone;
  /// If it is `unconditional`, how many of its pool a search for targets looks at. 0 when it names its target.
  std::int32_t looks_at = 0;
  /// That of examining it, beside its formulas and its candidates.
  std::int32_t work = 0;
  /// No formula, cost or steering state has a say in whether it is usable.
  bool unconditional = false;
  /// It is that, for a turn, and on a named unit or some of the living of one side.
  bool is_plain = false;
  /// It can do something for a dead target, so a `cast` action does not pass over one.
  bool reaches_dead = false;
  bool has_priority = false;
  bool basic = false;
  bool cut_in = false;
  bool ends_turn = true;
  /// Its casts keep their inputs, or what they have paid, for formulas to read.
  bool keeps_inputs = false;
  /// It does, or leaves the turn open, or may be a card's.
  bool needs_preparing = false;
  WholeFormula cooldown;
  WholeFormula recharge;
  Cost cost;
  ActionList actions;
  SkillFields fields;
  Formula accuracy{kOne};
  Formula priority;

  Selector target{.kind = Selector::Kind::kPool, .count = {1}};
  States ignores = States::kNone;
  Formula condition{kOne};
  Formula weight{kOne};
  WholeFormula start_cooldown;
  /// 0 for no limit.
  WholeFormula charges;
  std::vector<const Buff*> passives;
  Aim aim = Aim::kUnit;
  std::optional<Area> area;
  Timing timing;
  Inputs inputs;
  PileId played_to = PileId::kNone;

  void describe(auto& field) {
    Scope scope = field.scope();
    scope.skill = true;
    const Scope no_dice = scope.without_dice();
    field.optional(
        "fields", fields,
        "Numbers and text of your own, read as `skill.NAME` here and in damage stages, and as `event.skill.NAME`.");
    field.optional("target", target, "Whom it is cast on. Default: the first living enemy.", no_dice);
    field.optional("ignores", ignores, "States that steer neither its `target` nor its actions, such as a taunt.");
    field.optional("inputs", inputs, "What else its player [chooses](turns.md#inputs), by name, read as `input.NAME`.",
                   no_dice);
    Scope costing = no_dice;
    costing.inputs = &inputs.names;
    costing.only_numbers = true;
    cost.names = inputs.names;
    field.optional("cost", cost,
                   "Resources to pay, by name, or `hp`, of which at least 1 must be left. Formulas read `paid.NAME`.",
                   costing);
    Scope casting = scope;
    casting.inputs = &cost.names;
    field.optional(
        "cooldown", whole(cooldown, 0),
        "It can't be chosen in the unit's next so many turns. A formula is worked out once the costs are paid.",
        casting);
    field.optional("if", condition, "It can be chosen only while this holds.", no_dice);
    field.optional("accuracy", accuracy, "The chance to hit, rolled once for each target.", casting.with_target());
    field.optional("basic", basic, "Silence does not forbid it.");
    field.optional("actions", actions, "Each runs on each target in turn.", casting);
    field.optional("ends_turn", ends_turn,
                   "With `false`, the unit [acts again](turns.md#several-acts). Default: `true`.");
    field.optional("played_to", played_to, "Where a card of it goes once it is played. Default: as its pile says.");
    field.optional("priority", priority,
                   "When choices are declared at the start of the round, higher acts first. Default: 0.", no_dice);
    has_priority = !priority.is_constant() || priority.constant;
    field.optional("weight", weight, "Its share of the chance, for a unit that chooses by weight. Default: 1.",
                   no_dice);
    field.optional("cut_in", cut_in, "It is cast between turns, as soon as it is usable, and never as an act.");
    field.optional("start_cooldown", whole(start_cooldown, 0), "Its cooldown when a unit starts with it or gains it.",
                   scope);
    field.optional("charges", whole(charges, 1), "How many times it can be chosen. Default: no limit.", no_dice);
    field.optional("recharge", whole(recharge, 1), "A spent charge comes back after this many of the unit's turns.",
                   no_dice);
    field.check(recharge.value == 0 || charges.value > 0, "recharge", "'recharge' needs 'charges'");
    field.optional("passives", passives,
                   "Buffs that a unit bears while it knows the skill. Their `applied` and `removed` triggers run as it "
                   "is gained and lost.");
    describe_battlefield(field, scope);
    field.labels(tags);
  }

 private:
  void describe_battlefield(auto& field, const Scope& scope) {
    const Scope no_dice = scope.without_dice();
    target.describe_range(field, no_dice);
    for (Selector* outer = &target; field.has("range") && !outer->otherwise.empty();
         outer = &outer->otherwise.front()) {
      outer->otherwise.front().range = target.range;
      outer->otherwise.front().min_range = target.min_range;
      outer->otherwise.front().sight = target.sight;
    }
    field.optional(
        "aim", choice(aim, kAimNames),
        "A skill aimed at a `cell` lands there even if its target has left, and a command can name any cell in range.");
    field.check(aim == Aim::kUnit || target.range, "aim", "a skill that is aimed at a cell needs 'range'");
    field.optional("area", area, "On a grid, its targets are whoever stands in this area when it lands.", no_dice);
    timing.describe(field, scope);
    field.check(!cut_in || !timing.any(), "cut_in", "a cut-in has no 'windup', 'channel' or 'recovery'");
    field.check(ends_turn || !timing.any(), "ends_turn", "a 'windup', 'channel' or 'recovery' ends the turn");
    field.check(ends_turn || !cut_in, "ends_turn", "a cut-in comes between turns, and leaves none open");
  }
};

/// A skill as a unit knows it. Its id alone will do.
struct SkillEntry {
  static constexpr std::string_view kName = "known_skill";
  static constexpr std::string_view kDoc = "A skill with the state that a unit knows it in.";

  const Skill* skill = nullptr;
  std::int32_t rank = 1;
  /// Negative for the skill's own.
  WholeFormula cooldown{-1};
  WholeFormula charges{-1};

  void describe(auto& field) { describe(field, field.scope()); }
  void describe(auto& field, const Scope& scope) {
    field.required("skill", skill, "Which.");
    field.optional("rank", whole(rank, 1), "Read as `skill.rank`. Default: 1.");
    field.optional("cooldown", whole(cooldown, 0), "Default: the skill's `start_cooldown`.", scope);
    field.optional("charges", whole(charges, 0), "Default: the skill's `charges`. Those of several entries add up.",
                   scope);
  }
};

}  // namespace riposte
