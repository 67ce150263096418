#pragma once

#include "resolver/rules/skill.hpp"

namespace riposte {

struct BehaviourNode {
  static constexpr std::string_view kName = "node";
  static constexpr std::string_view kDoc =
      "A node of a behaviour tree. It succeeds, fails, or makes the unit's choice.";

  enum class Kind : std::uint8_t { kSelector, kSequence, kRandom, kCondition, kCast, kMove, kWait };
  static constexpr auto kKindNames =
      std::to_array<std::string_view>({"selector", "sequence", "random", "condition", "cast", "move", "wait"});
  enum class Goal : std::uint8_t { kUnit, kHome, kPatrol };
  static constexpr auto kGoalNames = std::to_array<std::string_view>({"unit", "home", "patrol"});

  Kind kind = Kind::kWait;
  /// Its name, or else its pointer.
  Symbol label = Symbol::kNone;
  std::vector<BehaviourNode> children;
  Formula weight{kOne};
  Formula condition{kOne};
  const Skill* skill = nullptr;
  Selector to;
  Goal goal = Goal::kUnit;
  std::optional<CellFormula> at;
  std::optional<Formula> within;
  bool away = false;

  void describe(auto& field) {
    Scope inner = field.scope();
    ++inner.depth;
    label = field.pointer();
    field.required("node", choice(kind, kKindNames),
                   "A `selector` tries its children until one does not fail, a `sequence` until one does not succeed, "
                   "and `random` in an order drawn by weight.");
    field.optional("name", label, "Logged in `decision`. Default: its JSON Pointer.");
    field.optional("if", condition, "The node fails unless this holds. A `condition` has only this.");
    field.optional("weight", weight, "Under `random`: its share of the chance. Default: 1.");
    field.optional("children", children, "For `selector`, `sequence` and `random`.", inner);
    field.optional("skill", skill, "For `cast`. Default: the first that is usable.");
    field.optional("to", to,
                   "For `cast`: the targets, of which one must be legal. For `move`: the unit to go toward. Default: "
                   "the skill's own; the nearest enemy.");
    field.optional("goal", choice(goal, kGoalNames),
                   "For `move`: the `unit` in `to`, the cell that it started on, or the next of its `patrol`.");
    field.optional("at", at, "For `move`: a cell to go toward.");
    field.optional("within", within,
                   "For `move`: how near, and in sight, is near enough; with `away`, how far. Default: 0 for a cell; "
                   "for a unit 1, or the least `min_range` of the mover's skills.");
    field.optional("away", away, "For `move`: it goes the other way.");
    check_keys(field);
  }

 private:
  void check_keys(auto& field) const {
    const bool has_children = kind <= Kind::kRandom;
    field.check(field.scope().depth != limits::kBehaviourDepth, "",
                "nested too deep: the limit is 32 levels in a behaviour tree");
    field.check(!has_children || !children.empty(), "children", "this kind of node needs 'children'");
    field.check(has_children || !field.has("children"), "children", "this kind of node has no 'children'");
    field.check(kind != Kind::kCondition || field.has("if"), "if", "'if' is required");
    field.check(kind == Kind::kCast || !field.has("skill"), "skill", "'skill' is for a 'cast' node");
    field.check(kind == Kind::kCast || kind == Kind::kMove || !field.has("to"), "to",
                "'to' is for a 'cast' or 'move' node");
    for (const std::string_view key : {"goal", "at", "within", "away"})
      field.check(kind == Kind::kMove || !field.has(key), key, "this key is for a 'move' node");
    field.check(int{field.has("to")} + int{field.has("at")} + int{goal != Goal::kUnit} <= 1, "",
                "give only one of 'to', 'at' and 'goal'");
  }
};

struct Behaviour : Definition {
  static constexpr std::string_view kName = "behaviour";

  BehaviourNode root;
};

}  // namespace riposte
