#pragma once

#include <optional>
#include <span>

#include "resolver/state/battle.hpp"

// Each of these acts on the context's target, in the name of its source.
namespace riposte {

struct DamageKind {
  const DamageType* type = nullptr;
  bool ignores_shields = false;
  /// Its event is read afterwards, so it is written whoever listens.
  bool is_followed_up = false;
};

/// Takes an amount through its stages, `before` triggers, shields and HP. Gives its event, which is a draft
/// unless it lands and is written.
EventRef deal_damage(Battle& battle, const Context& context, const Formula& amount, const DamageKind& kind);

/// The same while the target strikes the source. Both hits are worked out before either lands. Gives the first.
EventRef trade_blows(Battle& battle, const Context& context, const Formula& forth, const Formula& returned,
                     const DamageKind& kind);

/// Its HP must be 0.
void die(Battle& battle, const Context& context);
void heal(Battle& battle, const Context& context, Fixed amount);
/// The same past any `before` trigger.
void restore_hp(Battle& battle, const Context& context, Fixed amount);
/// On a grid or in a line it returns where it fell, and only if there is room.
void revive(Battle& battle, const Context& context, Fixed amount);
/// The two halves of that, for units that return together within one change. The first says whether there was room,
/// near `wanted` or else where it fell. The second gives those who have stood up their HP.
bool stand_up(Battle& battle, const Context& context, GridCell wanted);
void finish_revivals(Battle& battle, std::span<const Context> revivals, Fixed amount);
void change_resource(Battle& battle, const Context& context, ResourceId resource, Fixed amount);
/// Leaves at least 1.
void pay_hp(Battle& battle, const Context& context, Fixed amount);
void set_variable(Battle& battle, const Context& context, VariableId id, Fixed value);

}  // namespace riposte
