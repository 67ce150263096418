#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/fields.hpp"

namespace riposte {

/// A set of states, as bits by their places in the vocabulary.
enum class States : std::uint64_t { kNone = 0, kStun = 1, kSilence = 2 };
inline constexpr auto kBuiltinStates = std::to_array<std::string_view>({"stun", "silence"});

constexpr States state_at(std::size_t place) { return static_cast<States>(std::uint64_t{1} << place); }
constexpr States operator|(States a, States b) { return static_cast<States>(index_of(a) | index_of(b)); }
constexpr States without(States a, States b) { return static_cast<States>(index_of(a) & ~index_of(b)); }
constexpr bool overlap(States a, States b) { return (index_of(a) & index_of(b)) != 0; }

struct State : Definition {
  static constexpr std::string_view kName = "state";
  static constexpr std::string_view kDoc =
      "A condition that holds while any of a unit's buffs gives it. `has_state` reads it.";

  bool stuns = false;
  Tags forbids;
  bool hides = false;
  bool untargetable = false;
  bool draws = false;
  bool fixates = false;
  bool swaps_sides = false;
  bool roots = false;
  std::optional<Fixed> interrupts;

  void describe(auto& field) {
    field.optional("stuns", stuns, "The unit counts as stunned.");
    field.optional("forbids", forbids, "The unit can't cast skills with any of these tags.");
    field.optional("hides", hides, "Enemies that pick among several pick it only when all are hidden.");
    field.optional("untargetable", untargetable,
                   "No other unit's pool, area, cast or straight projectile finds it, even when it is the only one.");
    field.optional("draws", draws, "Enemies that pick among several must pick it, if they can.");
    field.optional("fixates", fixates, "When the unit picks among several, it must pick the buff's caster, if it can.");
    field.optional("swaps_sides", swaps_sides,
                   "The unit's skills take its allies for `enemies`, and its enemies for `allies` and `team`.");
    field.optional("roots", roots, "The unit can't walk. It can still be pushed, and teleport.");
    field.optional("interrupts", interrupts,
                   "The priority with which it interrupts a wind-up or a channel. Default: 1 if it stuns or forbids "
                   "that skill, or else 0.");
    field.labels(tags);
  }
};

/// The states that bear on whom a selector finds.
struct Steering {
  States any = States::kNone;
  States hiding = States::kNone;
  States untargetable = States::kNone;
  States drawing = States::kNone;
  States fixating = States::kNone;
  States swapping = States::kNone;
};

}  // namespace riposte
