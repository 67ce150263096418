#pragma once

#include <optional>
#include <string>

#include "resolver/formula/input_name.hpp"
#include "resolver/formula/vocabulary.hpp"
#include "resolver/log/event_types.hpp"

namespace riposte {

struct Arguments;
class Input;

/// Which names have a meaning where a formula, selector or action stands.
struct Scope {
  bool target = false;
  bool dice = true;
  bool quiet = false;
  /// In a skill or a damage stage.
  bool skill = false;
  /// A named formula or an action list is checked on its own, where any name may turn out to have a meaning.
  bool anywhere = false;
  /// The values of the `let` actions around this, outermost first.
  const std::vector<std::string_view>* lets = nullptr;
  /// How many projectiles are around this. Each leaves the `let`s outside it behind.
  int flights = 0;

  /// Those of the skill and of the `ask` actions around this.
  const InputNames* inputs = nullptr;
  /// In a skill's `cost`, which is worked out before anything is picked.
  bool only_numbers = false;
  /// In a selector of cards or a `then` for each card. A skill has a `card` too.
  bool card = false;

  /// Inside an action list: what it was given.
  const Arguments* arguments = nullptr;
  /// In a test: the battle's units, which it names by their ids. A summon's is added when it is named.
  NameTable* units = nullptr;

  /// Inside a buff: its values. `caster` and `buff` need it.
  const NameTable* buff_values = nullptr;
  /// While the values themselves are worked out.
  bool values_hidden = false;

  const EventSpec* event = nullptr;
  /// The event has not landed: this is a `before` trigger.
  bool early = false;
  bool prevented = false;
  /// A `damage` here could mean the bearer, the attacker or the victim, and must say which.
  bool damage_needs_to = false;

  /// Inside a damage stage: the stages before it.
  const NameTable* earlier_stages = nullptr;

  /// How deep in nested actions this is.
  int depth = 0;

  /// Null for a request.
  Ledger* ledger = nullptr;

  void note_use(const NameTable& table, std::size_t place) const {
    if (ledger != nullptr) ledger->references.emplace_back(ledger->reader, Declared{&table, place});
  }

  Scope with_target(bool has_target = true) const {
    Scope scope = *this;
    scope.target = has_target;
    return scope;
  }
  Scope with_card() const {
    Scope scope = *this;
    scope.card = true;
    return scope;
  }
  Scope without_dice() const {
    Scope scope = *this;
    scope.dice = false;
    return scope;
  }
  /// For attributes, modifiers and resources.
  Scope cached() const {
    Scope scope = without_dice();
    scope.quiet = true;
    return scope;
  }
  Scope with_event(const EventSpec* heard) const {
    Scope scope = *this;
    scope.event = heard;
    scope.early = scope.prevented = scope.damage_needs_to = false;
    return scope;
  }

  /// Why this unit can't be named here, if it can't.
  std::optional<std::string> lacks(Who who) const;
  /// The place of `input.NAME` or `paid.NAME`. Reports it at `place` if there is none.
  std::optional<std::size_t> find_input(const Input& place, std::string_view path) const;
};

inline constexpr std::string_view kNoCardHere =
    "'card' has no meaning here: only a skill, a selector of cards, or an action on each card has one";
inline constexpr std::string_view kNoEventHere =
    "'event' has no meaning here: only a trigger, or the 'then' of a damage, has an event";

}  // namespace riposte
