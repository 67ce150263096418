#pragma once

#include "resolver/rules/card_selector.hpp"
#include "resolver/rules/space.hpp"

namespace riposte {

/// Its name alone will do.
struct Mode {
  static constexpr std::string_view kName = "mode";
  static constexpr std::string_view kDoc = "One of the modes that an input offers.";

  Symbol name = Symbol::kNone;
  Formula condition{kOne};
  Formula score;

  void describe(auto& field) {
    Scope automatic = field.scope().with_target();
    automatic.dice = true;
    field.required("mode", name, "Its name, as in `input.NAME == 'fire'`.");
    field.optional("if", condition, "It is offered only while this holds.");
    field.optional("score", score, "Auto-play takes the highest, and of equals the first. Default: 0.", automatic);
  }
};

struct InputRule {
  static constexpr std::string_view kName = "input";
  static constexpr std::string_view kDoc = "Something that a player chooses, with the rule by which auto-play does.";

  Symbol name = Symbol::kNone;
  InputKind kind = InputKind::kNumber;
  std::optional<Formula> min;
  Formula max;
  std::optional<Formula> automatic;
  Selector units;
  CardSelector cards;
  std::vector<Mode> modes;
  /// Only its `range` and `sight` are used.
  Selector reach;
  bool free = false;
  std::optional<CellFormula> near;

  void describe(auto& field) {
    using enum InputKind;
    Scope of_auto_play = field.scope().with_target();
    of_auto_play.dice = true;
    field.required("kind", choice(kind, kInputKindNames), "What is chosen.");
    field.optional("min", min,
                   "The least `number`, by default 0. For `units` and `cards`, the fewest; by default as many as the "
                   "selector's `count` finds, and at least 1.");
    field.optional("max", max, "The greatest `number`.");
    field.optional("auto", automatic,
                   "The `number` that auto-play takes, or how many `units` or `cards`. Default: the most.",
                   of_auto_play);
    field.optional("units", units, "Whom the player may pick, up to its `count`. Auto-play picks as it says.");
    field.optional("cards", cards, "The same for `cards`.");
    field.optional("modes", modes, "For `mode`.");
    reach.describe_range(field, field.scope());
    field.optional("free", free, "For `cell`: no unit may stand on it.");
    field.optional("near", near, "Auto-play takes the `cell` nearest this one. Default: that of the first target.",
                   of_auto_play);

    const auto only_for = [&](std::string_view key, bool suits, bool is_required) {
      field.check(suits || !field.has(key), key, "this key is for another 'kind' of input");
      field.check(!suits || !is_required || field.has(key), key, "this 'kind' of input needs this key");
    };
    for (const std::string_view key : {"min", "auto"}) only_for(key, kind <= kCards, false);
    for (const std::string_view key : {"free", "near"}) only_for(key, kind == kCell, false);
    only_for("max", kind == kNumber, true);
    only_for("units", kind == kUnits, true);
    only_for("cards", kind == kCards, true);
    only_for("modes", kind == kMode, true);
    only_for("range", kind == kCell, true);
  }
};

struct Inputs {
  /// In order of name.
  std::vector<InputRule> rules;
  /// Those of the skill and the `ask`s around these, and then their own.
  InputNames names;
  std::uint32_t outer_count = 0;

  bool empty() const { return rules.empty(); }
};

}  // namespace riposte
