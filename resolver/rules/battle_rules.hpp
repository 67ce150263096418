#pragma once

#include "resolver/rules/encounter.hpp"

namespace riposte {

/// A formula alone will do, for the `sorted` mode.
struct TurnOrder {
  static constexpr std::string_view kName = "order";
  static constexpr std::string_view kDoc = "Who acts when.";

  enum class Mode : std::uint8_t { kSorted, kGauge, kSides, kAlternate };
  static constexpr auto kModeNames = std::to_array<std::string_view>({"sorted", "gauge", "sides", "alternate"});

  Mode mode = Mode::kSorted;
  std::optional<Formula> by;
  Fixed turn_cost = Fixed::from_whole(100);
  Side first = Side::kParty;
  std::optional<Formula> roll;
  bool preview = false;
  bool with_fallen = false;
  /// It has none of these three.
  bool is_plain = true;

  void describe(auto& field) {
    field.required(
        "mode", choice(mode, kModeNames),
        "`sorted`: one turn each, from the highest down. `gauge`: over a round each unit's gauge gains its "
        "`by`, and it acts whenever that reaches `turn_cost`. `sides`: a whole side acts, in any order, and then the "
        "other. `alternate`: a unit of each side in turn.");
    field.optional("by", by, "Default: `self.speed`.");
    field.optional("turn_cost", turn_cost, "With `gauge`. Default: 100.");
    field.optional("first", choice(first, kSideNames),
                   "With `sides` or `alternate`: the side that begins each round. Default: `party`.");
    field.check(mode >= Mode::kSides || !field.has("first"), "first", "'first' needs the mode 'sides' or 'alternate'");
    Scope with_dice = field.scope();
    with_dice.dice = true;
    field.optional("roll", roll,
                   "With `sorted`: added to `by`. It may roll dice, and is worked out once for each unit and round.",
                   with_dice);
    field.optional("preview", preview,
                   "With `sorted`: `next_order` shows the next round's order, and `roll` is worked out a round ahead.");
    field.optional("with_fallen", with_fallen,
                   "With `sorted`: the dead on the field declare and have a place too, which they take if they are "
                   "revived before it.");
    is_plain = !roll && !preview && !with_fallen;
    for (const std::string_view key : {"roll", "preview", "with_fallen"})
      field.check(mode == Mode::kSorted || !field.has(key), key, R"(this key needs "mode": "sorted")");
    field.check(turn_cost > kZero, "turn_cost", "must be above 0");
    field.check(mode == Mode::kGauge || !field.has("turn_cost"), "turn_cost", R"('turn_cost' needs "mode": "gauge")");
  }
};

/// Who wins a battle that neither side has won. `draw`, `party` or `enemy` alone will do.
struct Verdict {
  static constexpr std::string_view kName = "verdict";
  static constexpr std::string_view kDoc = "Who wins a battle that neither side has won outright.";
  static constexpr auto kOutcomes = std::to_array<std::string_view>({"draw", "party", "enemy"});

  Symbol outcome = word("draw");
  std::optional<Formula> highest;

  void describe(auto& field) {
    field.required("highest", highest,
                   "Worked out for each side, with its first unit as `self`. The higher wins; a tie is a draw.");
  }
};

struct ThreatRules {
  static constexpr std::string_view kName = "threat";
  static constexpr std::string_view kDoc =
      "What feeds each unit's threat table, which formulas read with `threat(holder, toward)`.";

  Fixed damage = kOne;
  Fixed healing;

  void describe(auto& field) {
    field.optional("damage", damage, "For each point that an enemy deals it, shields included. Default: 1.");
    field.optional("healing", healing,
                   "For each point that an enemy heals on a unit that it minds already. Default: 0.");
  }
};

struct LineRules {
  static constexpr std::string_view kName = "lines";
  static constexpr std::string_view kDoc = "Each row of a side is a [line](lines.md), which closes up behind slot 1.";

  std::int32_t size = limits::kUnitsPerSide;

  void describe(auto& field) {
    field.optional("size", whole(size, 1, limits::kUnitsPerSide), "The most living units in a line. Default: 256.");
  }
};

struct DeathCheckRules {
  static constexpr std::string_view kName = "death_check";
  static constexpr std::string_view kDoc =
      "A unit at 0 HP [lives on](lines.md#deaths-that-wait) until the stack is empty, and a heal can save it.";

  std::optional<Formula> order;
  bool one_by_one = false;

  void describe(auto& field) {
    field.optional("order", order,
                   "They die from the highest down, each read as `self`. Default: in the order that they joined.",
                   field.scope().without_dice());
    field.optional("one_by_one", one_by_one,
                   "Each death's reactions run, and its line closes up, before the next death. Default: `false`.");
  }
};

struct BattleRules {
  static constexpr std::string_view kName = "battle";
  static constexpr std::string_view kDoc = "How rounds run and how the battle ends.";

  enum class Choices : std::uint8_t { kTurn, kRoundStart };
  static constexpr auto kChoicesNames = std::to_array<std::string_view>({"turn", "round_start"});
  enum class Replace : std::uint8_t { kAtOnce, kRoundEnd, kNever };
  static constexpr auto kReplaceNames = std::to_array<std::string_view>({"at_once", "round_end", "never"});

  enum class Prompt : std::uint8_t { kUnit, kSide };
  static constexpr auto kPromptNames = std::to_array<std::string_view>({"unit", "side"});

  TurnOrder order;
  std::int32_t max_acts = 100;
  Prompt cut_in_prompt = Prompt::kUnit;
  std::int32_t max_rounds = 100;
  std::int32_t max_chain = 1'000;
  Choices choices = Choices::kTurn;
  std::int32_t max_extra_turns = 3;
  bool extra_turns_count_down = false;
  std::int32_t field_size = limits::kUnitsPerSide;
  Replace replace = Replace::kAtOnce;
  bool summons_keep_side_alive = false;
  bool pets_keep_side_alive = false;
  std::optional<LineRules> lines;
  std::optional<DeathCheckRules> death_check;
  Verdict at_round_limit;
  Verdict when_both_fall;
  std::vector<const Buff*> passives;
  WideBuffs buffs;
  const Encounter* encounter = nullptr;
  Formula move{kOne};
  Selector pass_through;
  std::optional<ThreatRules> threat;
  std::vector<ScoreRule> score;
  Results results;
  std::optional<Formula> level_curve;
  std::int32_t max_level = limits::kCount;

  bool uses_gauge() const { return order.mode == TurnOrder::Mode::kGauge; }
  bool has_phases() const { return order.mode == TurnOrder::Mode::kSides; }

  void describe(auto& field) {
    field.optional("order", order, "Units act from the highest down. Default: `self.speed`.",
                   field.scope().without_dice());
    field.optional("max_rounds", whole(max_rounds, 1, limits::kRounds),
                   "The battle ends after this many rounds. Default: 100.");
    field.optional("max_chain", whole(max_chain, 0, limits::kChain),
                   "The most reactions under one queued step. Default: 1,000.");
    field.optional("choices", choice(choices, kChoicesNames),
                   "When units choose their skills. Default: each on its `turn`.");
    field.check(choices == Choices::kTurn || !uses_gauge(), "choices", "with a gauge, units choose on their turns");
    field.check(choices == Choices::kTurn || !has_phases(), "choices", "in a side's phase, units choose as they act");
    field.optional("max_acts", whole(max_acts, 1, limits::kActsPerTurn),
                   "The most skills that a unit uses in one turn. Default: 100.");
    field.optional("cut_in_prompt", choice(cut_in_prompt, kPromptNames),
                   "A player is asked about cut-ins for each `unit`, which is the default, or once for the `side`.");
    field.optional("max_extra_turns", whole(max_extra_turns, 0, limits::kTurnsPerRound),
                   "The most that one unit is given in a round. Default: 3.");
    field.optional("extra_turns_count_down", extra_turns_count_down,
                   "An extra turn counts durations and cooldowns down. Default: `false`.");
    field.optional("field_size", whole(field_size, 1, limits::kUnitsPerSide),
                   "How many of a side start on the field; the rest start on the bench. Default: all.");
    field.optional("replace", choice(replace, kReplaceNames),
                   "When the bench replaces a unit that has died or fled. Default: `at_once`.");
    field.optional("summons_keep_side_alive", summons_keep_side_alive,
                   "A side with only summons left fights on. Default: `false`.");
    field.optional("pets_keep_side_alive", pets_keep_side_alive,
                   "A side with only pets left on the field fights on. Default: `false`.");
    field.optional("lines", lines, "Default: a unit keeps its slot, alive or dead.");
    field.optional("death_check", death_check, "Default: a unit dies as soon as it has 0 HP.");
    field.optional("at_round_limit", at_round_limit, "Who wins after `max_rounds`. Default: `draw`.");
    field.optional("when_both_fall", when_both_fall, "Who wins when both sides fall in one step. Default: `draw`.");
    field.optional("passives", passives, "Passives that every unit has, after its own.");
    field.optional("buffs", buffs,
                   "Buffs with `covers` that the battle starts with, as if added to the party's first unit.");
    field.optional("encounter", encounter, "For requests that name none, such as an arena's.");
    field.optional(
        "move", move,
        "On a grid: how many cells a unit may walk in a turn, or how much their `cost` may come to. Default: 1.",
        field.scope().without_dice());
    field.optional("pass_through", pass_through,
                   "On a grid: the units that `self` may walk through, such as `allies`. Default: none.",
                   field.scope().cached());
    field.check(!pass_through.draws_lots(), "pass_through", "'random' rolls dice, which is not allowed here");
    field.optional("threat", threat, "Default: only the `threat` action feeds the tables.");
    field.optional("score", score, "Gives the result a `score`.");
    results.describe_in(field,
                        "By name: numbers for the result's `results`, such as stars. They are worked out at the end, "
                        "with the party's first unit as `self`, and can read whether it has `won` or `lost`.");
    Scope curve = field.scope().without_dice();
    const std::vector<std::string_view> level{"level"};
    curve.lets = &level;
    field.optional("level_curve", level_curve, "The experience that it takes to go from `level` to the next.", curve);
    field.optional("max_level", whole(max_level, 1), "Rewards raise nobody past it.");
  }
};

}  // namespace riposte
