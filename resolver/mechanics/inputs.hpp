#pragma once

#include <optional>

#include "resolver/state/battle.hpp"

// What a player chooses beside a skill's targets. The context's `self` is the unit that chooses.
namespace riposte {

/// What may be chosen for one input.
struct Offer {
  const InputRule* rule = nullptr;
  /// The range of a number, or of how many are picked.
  std::int64_t min = 1;
  std::int64_t max = 1;
  std::vector<UnitId> units;
  std::vector<CardId> cards;
  std::vector<GridCell> cells;
  std::vector<Symbol> modes;

  bool allows(const InputValue& value) const;
};

/// Whose inputs they are. A skill's can't pick its own card, and only a paid one's numbers must be afforded.
enum class Asker : std::uint8_t { kPaidSkill, kFreeSkill, kAction };

/// Nothing if some input has too little to choose from. It rolls no dice.
std::optional<std::vector<Offer>> offers_of(Battle& battle, const Inputs& inputs, const Context& context, Asker asker);

/// Whether the context's skill can be paid for with these numbers, and the least of those that are not given.
bool can_pay_with(Battle& battle, Context context, std::span<const Offer> offers, std::span<const InputValue> given);

/// What it costs with each at its least, in the order of its costs.
std::vector<Fixed> least_cost(Battle& battle, Context context, std::span<const Offer> offers);

/// Lowers the `max` of each number to what can be paid for, with the others at their least.
void keep_to_what_is_affordable(Battle& battle, const Context& context, std::span<Offer> offers);

/// Takes those of `given` that are still allowed, has auto-play choose the rest, logs all, and makes them the
/// context's. Auto-play sees the context's target.
void take_inputs(Battle& battle, Context& context, const Inputs& inputs, std::span<const Offer> offers,
                 std::span<const InputValue> given, Asker asker);

/// Makes these values the context's.
void set_inputs(Battle& battle, Context& context, std::span<const InputValue> values);

/// An empty one if the context has none, as in a cast that has paid nothing.
const InputValue& input_of(const Battle& battle, const Context& context, std::size_t place);
Fixed part_of(const InputValue& value, InputPart part);

/// The context in which the `ask` that waits has its inputs chosen.
Context context_of_asking(Battle& battle);

/// Ends that wait.
void finish_asking(Battle& battle, std::span<const InputValue> given);

}  // namespace riposte
