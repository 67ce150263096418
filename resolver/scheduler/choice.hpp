#pragma once

#include "resolver/scheduler/behaviour.hpp"
#include "resolver/scheduler/course.hpp"

namespace riposte {

/// A unit's act: it casts the skill that it declared or now chooses, walks, or skips.
ActResult act(Battle& battle, UnitId id, Seq turn_start);

/// The usual cases of that, for the first act of a plain turn that is not an extra one. False, with nothing done, in
/// any other.
bool act_plainly(Battle& battle, UnitId id, Unit& unit);

/// What a unit would choose by itself, for an act to come.
Declaration choose_ahead(Battle& battle, UnitId id);

/// The known skill or the card that a unit would use for a skill, or null.
const KnownSkill* means_to(Battle& battle, UnitId id, const Skill* skill);

/// Casts a skill that was chosen ahead, on those of its targets that are still legal, or fizzles.
void cast_as_chosen(Battle& battle, UnitId id, const Skill* skill, Seq cause, std::vector<UnitId> targets);

/// The act of a unit that chooses now and by itself, whatever was declared.
ActResult act_freely(Battle& battle, UnitId id, Seq turn_start);

/// Whether the unit whose act it is has its choice still to make.
[[gnu::always_inline]] inline bool chooses_now(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  if (battle.stunned(unit) || battle.is_busy(id)) return false;
  if (battle.rules->battle.choices == BattleRules::Choices::kTurn || battle.queue.is_extra_turn ||
      battle.queue.open_acts > 0)
    return true;
  const Pace& pace = battle.queue.paces[id];
  if (pace.declared != nullptr || (pace.declared_by != nullptr && !battle.queue.has_moved)) return false;
  // On a grid, a unit that declared nothing may still walk, and one that has walked chooses then.
  return battle.field.grid != nullptr || (unit.form->behaviour != nullptr && battle.revision().trees_declare_nothing);
}

/// Has each unit on the field choose its skill for the round. Nothing is logged yet. False if none has a priority.
bool declare_choices(Battle& battle, Course course);

/// The priority of what a unit has declared.
Fixed work_out_priority(Battle& battle, UnitId id, const Skill* skill);
inline Fixed declared_priority(Battle& battle, UnitId id) {
  const Skill* skill = battle.queue.paces[id].declared;
  if (skill == nullptr) return kZero;
  return usually(skill->priority.is_constant()) ? skill->priority.constant : work_out_priority(battle, id, skill);
}

bool has_cut_in_ready(Battle& battle, UnitId id);

/// The fastest unit that has a cut-in ready, or none.
UnitId next_to_cut_in(Battle& battle);

/// Starts that unit's cut-in, unless it lets it pass. False if there is no such unit.
bool cut_in(Battle& battle);

}  // namespace riposte
