#pragma once

namespace riposte {

/// The revision of the engine that new battles get. It rises with a release whose fixes change results.
inline constexpr int kEngineRevision = 2;

/// That of commands which were recorded with no `engine` beside them.
inline constexpr int kFirstRevision = 1;

/// The ruleset's `format`.
inline constexpr int kRulesFormat = 1;

/// All that an earlier revision does otherwise, so that its battles replay. No other code compares `number`.
/// docs/client/determinism.md lists the same for users, and each flag has a test under both revisions.
struct Revision {
  int number = kEngineRevision;

  /// A recorded command may name the targets that are the dice's to pick, or only some of a skill that hits all.
  bool replays_any_targets = number < 2;
  /// An action with a `to` of its own reaches units that its cast missed, or that passed the cast on.
  bool own_to_ignores_misses = number < 2;
  /// A skill or a passive that returns to a unit has its charges, cooldown, `limit`, duration and shield as new.
  bool restores_what_was_spent = number < 2;
  bool survivors_refill_charges = number < 2;
  bool survivors_keep_a_forms_hp = number < 2;
  /// HP and resources follow their maxima after each step of one change, such as replacing a buff.
  bool clamps_midway = number < 2;
  /// Newcomers get their HP one by one, and before their auras are raised.
  bool arrives_before_auras = number < 2;
  /// A wave's units take their places one by one, with no regard to `field_size`, `bench` or `slot`.
  bool waves_ignore_the_bench = number < 2;
  bool waves_inherit_side_buffs = number < 2;
  bool waves_end_the_weather = number < 2;
  /// A unit walks toward its nearest candidate or not at all, and only to a cell in sight of it.
  bool walks_only_to_the_nearest = number < 2;
  /// A line passes between two walls that meet at a corner.
  bool sees_through_corners = number < 2;
  bool pushes_in_list_order = number < 2;
  /// A unit that loses a ground effect's buff goes without it until it enters again.
  bool zones_give_once = number < 2;
  bool trees_declare_nothing = number < 2;
  /// Even if their skill's `lost_target` says `fizzle`.
  bool declarations_always_retarget = number < 2;
  /// A target that has died since it was chosen is lost, even to a skill that revives.
  bool loses_fallen_targets = number < 2;
  /// Units that are shifted to the end of the gauge are level, whoever was ahead.
  bool gauge_forgets_the_lead = number < 2;
  /// What a dead unit summons is bound to it, and so is dismissed at once.
  bool binds_summons_to_the_dead = number < 2;
  /// A `summon` does nothing for a dead unit, unless it is in a trigger that runs `while_dying`.
  bool dead_summon_only_by_triggers = number < 2;
  /// Damage and deaths on a unit's own side count as its damage dealt and its kills.
  bool credits_harm_to_own_side = number < 2;
  /// A request may have a unit with no `max_hp` from anywhere, which then has 1.
  bool accepts_no_max_hp = number < 2;
  /// Release 0.1.0 had another measure of work, so a battle that it stored replays as far as it went then.
  bool replays_to_stored_length = number < 2;
};

}  // namespace riposte
