#include "resolver/scheduler/undertakings.hpp"

#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

/// Casts it on those of its targets that are still legal, or on its cell. False if it fizzles.
bool land(Battle& battle, Undertaking& undertaking, Context context) {
  const Skill& skill = *undertaking.skill;
  Slice targets = battle.stack.picks_from(battle.stack.picks.size());
  if (battle.aims_at_cell(skill)) {
    context.aim = undertaking.aim;
  } else {
    const Candidates candidates = find_candidates(battle, skill.target, context, Breadth::kEvery);
    targets = keep_named(battle, candidates, undertaking.targets);
    if (targets.empty() && skill.timing.lost_target == Timing::LostTarget::kRetarget)
      targets = narrow(battle, candidates, context);
    if (targets.empty()) {
      fizzle(battle, context, skill, word("no_target"));
      return false;
    }
    undertaking.targets.assign(battle.stack.picks.begin() + targets.begin, battle.stack.picks.end());
  }
  return start_cast(battle, context, targets, Payment::kFree);
}

}  // namespace

void carry_on(Battle& battle, UnitId id, Seq turn_start) {
  Undertaking& undertaking = battle.stance(id).undertaking;
  const Skill& skill = *undertaking.skill;
  if (undertaking.stage == Undertaking::Stage::kRecovery) {
    if (--undertaking.left == 0) undertaking = {};
    return skip(battle, id, turn_start, word("recovering"));
  }
  if (undertaking.paused) {
    const Unit& unit = battle.units[id];
    if (battle.stunned(unit)) return skip(battle, id, turn_start, word("stunned"));
    if (ban_on(unit, skill) != Symbol::kNone) return skip(battle, id, turn_start, word("no_usable_skill"));
    undertaking.paused = false;
  }

  Context context = skill_context(Context::of(id, turn_start), skill, undertaking.rank);
  const Undertaking::Stage stage = undertaking.stage;
  const std::int32_t left = --undertaking.left;
  if (stage == Undertaking::Stage::kChannel || left > 0) context.cause = log_undertaking(battle, context);
  const bool lands = stage == Undertaking::Stage::kChannel
                         ? (skill.timing.channel.turns - left) % skill.timing.channel.every == 0
                         : left == 0;
  if (lands && !land(battle, undertaking, context)) {
    undertaking = {};
  } else if (left == 0) {
    go_past(undertaking, stage);
  }
}

}  // namespace riposte
