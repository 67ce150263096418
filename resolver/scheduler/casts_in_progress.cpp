#include "resolver/scheduler/casts_in_progress.hpp"

#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/inputs.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

/// Casts it on those of its targets that are still legal, or on its cell. False if it fizzles.
bool land(Battle& battle, CastInProgress& casting, Context context) {
  const Skill& skill = *casting.skill;
  Slice targets = battle.stack.picks_from(battle.stack.picks.size());
  if (battle.aims_at_cell(skill)) {
    context.aim = casting.aim;
  } else {
    const Candidates candidates = find_candidates(battle, skill.target, context, Breadth::kEvery);
    targets = keep_chosen(battle, candidates, casting.targets, context);
    if (targets.empty() && skill.timing.lost_target == Timing::LostTarget::kRetarget)
      targets = narrow(battle, candidates, context);
    if (targets.empty()) {
      fizzle(battle, context, skill, word("no_target"));
      return false;
    }
    casting.targets.assign(battle.stack.picks.begin() + targets.begin, battle.stack.picks.end());
  }
  if (!casting.inputs.empty()) set_inputs(battle, context, casting.inputs);
  return start_cast(battle, context, targets, Payment::kFree);
}

}  // namespace

[[gnu::noinline]] void continue_cast(Battle& battle, UnitId id, Seq turn_start) {
  CastInProgress& casting = battle.extras_of(id).casting;
  const Skill& skill = *casting.skill;
  if (casting.stage == CastInProgress::Stage::kRecovery) {
    if (--casting.left == 0) casting = {};
    return skip(battle, id, turn_start, word("recovering"));
  }
  if (casting.paused) {
    const Unit& unit = battle.units[id];
    if (battle.stunned(unit)) return skip(battle, id, turn_start, word("stunned"));
    if (ban_on(unit, skill) != Symbol::kNone) return skip(battle, id, turn_start, word("no_usable_skill"));
    casting.paused = false;
  }

  Context context = skill_context(Context::of(id, turn_start), skill, casting.rank);
  context.card = casting.card;
  const CastInProgress::Stage stage = casting.stage;
  const std::int32_t left = --casting.left;
  if (stage == CastInProgress::Stage::kChannel || left > 0) context.cause = log_cast_progress(battle, context);
  const bool lands = stage == CastInProgress::Stage::kChannel
                         ? (casting.turns - left) % evaluate_whole(battle, skill.timing.channel.every, context) == 0
                         : left == 0;
  if (lands && !land(battle, casting, context)) {
    casting = {};
  } else if (left == 0) {
    finish_stage(battle, context, casting, stage);
  }
}

}  // namespace riposte
