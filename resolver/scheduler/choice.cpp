#include "resolver/scheduler/choice.hpp"

#include <cassert>

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/turns.hpp"
#include "resolver/scheduler/casts_in_progress.hpp"
#include "resolver/scheduler/intents.hpp"
#include "resolver/scheduler/usability.hpp"

namespace riposte {
namespace {

enum class Occasion : std::uint8_t { kAct, kCutIn };

bool suits(const KnownSkill& known, Occasion occasion) { return known.skill->cut_in == (occasion == Occasion::kCutIn); }

/// Calls `use` with the first that is usable, and says whether there was any.
bool with_first_usable(Battle& battle, UnitId id, Seq cause, Occasion occasion, const auto& use) {
  for (const KnownSkill& known : choices_of(battle, id)) {
    if (!suits(known, occasion)) continue;
    if (!is_ready(battle.units[id], known)) {
      battle.spend_work(known.skill->work);
    } else if (const Usability usability = examine(battle, id, known, cause)) {
      use(usability);
      return true;
    }
  }
  return false;
}

/// Null for none.
[[gnu::noinline]] const Skill* first_cut_in(Battle& battle, UnitId id) {
  const Skill* found = nullptr;
  with_first_usable(battle, id, 0, Occasion::kCutIn, [&](const Usability& first) { found = first.context.skill; });
  battle.stack.picks.clear();
  return found;
}

[[gnu::noinline]] Fixed evaluate_for_skill(Battle& battle, const Formula& formula, UnitId id, const KnownSkill& known) {
  Context context = skill_context(Context::of(id), *known.skill, known.rank);
  context.card = known.card;
  return run_formula(battle, context, formula);
}

/// The usual case of `draw_skill`, with the same dice and work: every skill is plain and ready. Null in any other.
[[gnu::always_inline]] inline const KnownSkill* draw_plain_skill(Battle& battle, const Unit& unit) {
  const SkillSummary& all = unit.all_skills;
  if (rarely(all.weight == 0) || rarely(overlap(unit.states, all.forbidden_by)) ||
      rarely(battle.side(opposite(unit.side)).active.empty()))
    return nullptr;
  battle.spend_work(work::of(unit.skills.size(), work::kAction) + all.aimed);
  const KnownSkill* drawn = unit.skills.data();
  // The same word gives the same skill, with no search whose end the processor would have to guess.
  if (usually(all.is_even) && !battle.dice.has_source())
    return drawn + scale_word(battle.dice.next(), std::ssize(unit.skills));
  std::int64_t roll = battle.dice.below(all.weight);
  while ((roll -= drawn->skill->plain_weight) >= 0) ++drawn;
  return drawn;
}

/// Null when no usable skill has any weight.
[[gnu::noinline]] const KnownSkill* draw_skill(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  const std::span choices = choices_of(battle, id);
  const std::size_t count = choices.size();
  if (battle.scratch.weights.size() < count) battle.scratch.weights.resize(count);
  Fixed* const weights = battle.scratch.weights.data();
  Fixed* weight = weights;
  for (const KnownSkill& known : choices) {
    const Formula& formula = known.skill->weight;
    const bool counts = suits(known, Occasion::kAct) && is_usable(battle, id, unit, known);
    *weight++ =
        !counts ? kZero : (formula.is_constant() ? formula.constant : evaluate_for_skill(battle, formula, id, known));
  }
  const auto drawn = draw_by_weight(battle.dice, count, [&](std::size_t place) { return weights[place]; });
  return drawn ? &choices[*drawn] : nullptr;
}

[[gnu::noinline]] const KnownSkill* first_usable(Battle& battle, UnitId id) {
  for (const KnownSkill& known : choices_of(battle, id)) {
    if (suits(known, Occasion::kAct) && is_usable(battle, id, battle.units[id], known)) return &known;
  }
  return nullptr;
}

[[gnu::always_inline]] inline const KnownSkill* choose(Battle& battle, UnitId id) {
  if (battle.units[id].form->choose != Choose::kWeighted) return first_usable(battle, id);
  const KnownSkill* drawn = draw_plain_skill(battle, battle.units[id]);
  return drawn != nullptr ? drawn : draw_skill(battle, id);
}

/// The card that was named, or else the first with this skill that is usable, or else any. Null if there is none.
[[gnu::noinline]] const KnownSkill* find_among_cards(Battle& battle, UnitId id, const Skill* skill,
                                                     const Answer* answer) {
  const KnownSkill* found = nullptr;
  for (const KnownSkill& known : choices_of(battle, id)) {
    if (known.skill != skill) continue;
    if (answer != nullptr && !answer->automatic) {
      if (known.card == answer->card) return &known;
    } else {
      found = &known;
      if (passes_examination(battle, id, known)) break;
    }
  }
  return found;
}

[[gnu::always_inline]] inline const KnownSkill* find_choice(Battle& battle, UnitId id, const Skill* skill,
                                                            const Answer* answer) {
  return battle.cards.all.empty() ? find_skill(battle.units[id], skill) : find_among_cards(battle, id, skill, answer);
}

[[gnu::always_inline]] inline void cast(Battle& battle, const Usability& usability,
                                        std::span<const InputValue> inputs = {}) {
  start_cast(battle, usability.context, narrow(battle, usability.candidates, usability.context), Payment::kPaid,
             inputs);
}

/// It needs no unit to aim at.
void cast_at_cell(Battle& battle, const Usability& usability, const Answer& answer) {
  Context context = usability.context;
  context.aim = answer.cell;
  battle.stack.picks.clear();
  if (!is_in_range(battle, context.skill->target, context, answer.cell))
    return fizzle(battle, context, *context.skill, word("no_target"));
  start_cast(battle, context, {}, Payment::kPaid, answer.inputs);
}

/// Casts on those of the chosen who are still legal, or fizzles. False if the skill is to pick its own after all.
bool cast_on_chosen(Battle& battle, const Usability& usability, const Answer& answer) {
  const Revision& revision = battle.revision();
  const Context& context = usability.context;
  const Skill& skill = *context.skill;
  // Since a player declared, the selector may have fallen back on an `else`.
  if (!answer.automatic && !revision.replays_any_targets &&
      !is_players_pick(battle, skill, *usability.candidates.selector))
    return false;
  if (const Slice targets = keep_chosen(battle, usability.candidates, answer.targets, context); !targets.empty()) {
    start_cast(battle, context, targets, Payment::kPaid, answer.inputs);
    return true;
  }
  if (!skill.timing.fizzles_when_declared || revision.declarations_always_retarget) return false;
  battle.stack.picks.clear();
  fizzle(battle, Context::of(context.self(), context.cause), skill, word("no_target"));
  return true;
}

[[gnu::noinline]] void examine_and_cast(Battle& battle, UnitId id, const KnownSkill& known, Seq cause,
                                        const Answer* answer) {
  const bool names_targets = answer != nullptr && !answer->targets.empty();
  const Usability usability = examine(battle, id, known, cause, names_targets ? Breadth::kEvery : Breadth::kEnough);
  if (answer != nullptr && (usability || usability.hindrance == word("no_target"))) {
    if (answer->cell) return cast_at_cell(battle, usability, *answer);
    if (names_targets && cast_on_chosen(battle, usability, *answer)) return;
  }
  if (!usability) return fizzle(battle, Context::of(id, cause), *known.skill, usability.hindrance);
  answer != nullptr ? cast(battle, usability, answer->inputs) : cast(battle, usability);
}

[[gnu::noinline]] void cast_known(Battle& battle, UnitId id, const KnownSkill& known, Seq cause, const Answer* answer) {
  const bool may_be_plain = answer == nullptr && battle.field.grid == nullptr && !battle.rules->has_timing;
  if (!may_be_plain || !cast_if_plain(battle, id, battle.units[id], known, cause))
    examine_and_cast(battle, id, known, cause, answer);
}

/// Things may have changed since it was chosen.
[[gnu::noinline]] void cast_chosen(Battle& battle, UnitId id, const Skill* skill, Seq cause, const Answer* answer) {
  if (skill == nullptr) return skip(battle, id, cause, word("no_usable_skill"));
  const KnownSkill* known = find_choice(battle, id, skill, answer);
  if (known == nullptr) return fizzle(battle, Context::of(id, cause), *skill, word("forgotten"));
  cast_known(battle, id, *known, cause, answer);
}

[[gnu::noinline]] ActResult obey(Battle& battle, UnitId id, const Answer& answer, Seq turn_start) {
  if (answer.skill != nullptr) {
    cast_chosen(battle, id, answer.skill, turn_start, &answer);
  } else if (answer.cell) {
    walk_to(battle, Context::of(id, turn_start), id, answer.cell);
    return ActResult::kMoved;
  } else if (!battle.queue.has_acted()) {
    skip(battle, id, turn_start, word("waiting"));
  }
  return ActResult::kDone;
}

[[gnu::noinline]] ActResult act_by_list(Battle& battle, UnitId id, Seq turn_start) {
  if (battle.units[id].form->choose == Choose::kWeighted) {
    if (const KnownSkill* drawn = choose(battle, id)) {
      cast_known(battle, id, *drawn, turn_start, nullptr);
      return ActResult::kDone;
    }
  } else if (with_first_usable(battle, id, turn_start, Occasion::kAct,
                               [&](const Usability& first) { cast(battle, first); })) {
    return ActResult::kDone;
  }
  if (approach(battle, id, turn_start)) return ActResult::kMoved;
  if (!battle.queue.has_acted()) skip(battle, id, turn_start, word("no_usable_skill"));
  return ActResult::kDone;
}

ActResult act_by_itself(Battle& battle, UnitId id, Seq turn_start) {
  const Behaviour* behaviour = battle.units[id].form->behaviour;
  return behaviour != nullptr ? follow_behaviour(battle, id, *behaviour, turn_start)
                              : act_by_list(battle, id, turn_start);
}

[[gnu::noinline]] ActResult act_as_tree_declared(Battle& battle, UnitId id, const BehaviourNode& node, Seq turn_start) {
  const Skill* skill = battle.queue.paces[id].declared;
  if (skill == nullptr) {
    const std::optional<ActResult> result = move_or_wait(battle, id, node, turn_start);
    return result ? *result : act_by_itself(battle, id, turn_start);
  }
  PodVector<UnitId>& picks = battle.stack.picks;
  picks.clear();
  if (node.to.kind != Selector::Kind::kDefault) select(battle, node.to, Context::of(id, turn_start));
  const Answer answer{.targets = {picks.begin(), picks.end()}};
  picks.clear();
  const Seq decision = log_decision(battle, id, node, turn_start);
  if (node.to.kind != Selector::Kind::kDefault && answer.targets.empty() && skill->timing.fizzles_when_declared) {
    fizzle(battle, Context::of(id, decision), *skill, word("no_target"));
  } else {
    cast_chosen(battle, id, skill, decision, &answer);
  }
  return ActResult::kDone;
}

[[gnu::always_inline]] inline Declaration choice_for_later(Battle& battle, UnitId id) {
  if (const Behaviour* behaviour = battle.units[id].form->behaviour)
    return declare_by_behaviour(battle, id, *behaviour);
  const KnownSkill* chosen = choose(battle, id);
  return {chosen != nullptr ? chosen->skill : nullptr};
}

[[gnu::noinline]] void declare(Battle& battle, UnitId id) {
  Pace& pace = battle.queue.paces[id];
  if (const Answer* answer = answer_of(battle.questions.declared, id)) {
    pace.declared = answer->skill;
  } else if (battle.units[id].form->behaviour == nullptr || !battle.revision().trees_declare_nothing) {
    const Declaration chosen = choice_for_later(battle, id);
    pace.declared = chosen.skill;
    pace.declared_by = chosen.node;
  }
}

/// Says whether it may have a priority.
[[gnu::always_inline]] inline bool declare_plainly(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  const KnownSkill* drawn = usually(unit.form->behaviour == nullptr) && unit.form->choose == Choose::kWeighted
                                ? draw_plain_skill(battle, unit)
                                : nullptr;
  Pace& pace = battle.queue.paces[id];
  if (rarely(drawn == nullptr)) {
    declare(battle, id);
    return true;
  }
  pace.declared = drawn->skill;
  pace.declared_place = static_cast<std::uint8_t>(drawn - unit.skills.data());
  return drawn->skill->has_priority;
}

[[gnu::noinline]] void declare_in_full(Battle& battle) {
  Questions& questions = battle.questions;
  if (!questions.declared.empty() || !questions.open.empty()) questions.declared = questions.open;
  for (const SideState& side : battle.sides) {
    for (const UnitId id : battle.rules->battle.order.with_fallen ? side.members : side.active) {
      const Unit& unit = battle.units[id];
      if (!battle.is_in_order(unit) || battle.is_busy(id)) continue;
      battle.queue.paces[id].catch_up(battle.round);
      if (unit.spec->shows_intent) {
        battle.queue.paces[id].declared = battle.extras_of(id).intent.skill;
      } else {
        declare(battle, id);
      }
    }
  }
}

/// False if it is not usable.
[[gnu::noinline, gnu::flatten]] bool cast_if_usable(Battle& battle, UnitId id, const KnownSkill& known, Seq cause) {
  const Usability usability = examine(battle, id, known, cause);
  if (usability) cast(battle, usability);
  return static_cast<bool>(usability);
}

}  // namespace

[[gnu::noinline]] Declaration choose_ahead(Battle& battle, UnitId id) { return choice_for_later(battle, id); }

const KnownSkill* means_to(Battle& battle, UnitId id, const Skill* skill) {
  return find_choice(battle, id, skill, nullptr);
}

[[gnu::noinline]] void cast_as_chosen(Battle& battle, UnitId id, const Skill* skill, Seq cause,
                                      std::vector<UnitId> targets) {
  const Answer answer{.targets = std::move(targets)};
  cast_chosen(battle, id, skill, cause, &answer);
}

[[gnu::noinline]] ActResult act_freely(Battle& battle, UnitId id, Seq turn_start) {
  return act_by_itself(battle, id, turn_start);
}

[[gnu::noinline]] ActResult act(Battle& battle, UnitId id, Seq turn_start) {
  assert(battle.units[id].active() && battle.stack.frames.empty());
  const Unit& unit = battle.units[id];
  if (rarely(battle.field.has_intents) && unit.spec->shows_intent) {
    if (!battle.stunned(unit) && !battle.is_busy(id)) return follow_intent(battle, id, turn_start);
    battle.extras_of(id).intent = {};
  }
  if (chooses_now(battle, id)) {
    if (const Answer* answer = answer_of(battle.questions.open, id)) return obey(battle, id, *answer, turn_start);
    return act_by_itself(battle, id, turn_start);
  }
  if (battle.is_busy(id)) {
    continue_cast(battle, id, turn_start);
  } else if (battle.stunned(unit)) {
    skip(battle, id, turn_start, word("stunned"));
  } else if (const BehaviourNode* node = battle.queue.paces[id].declared_by) {
    return act_as_tree_declared(battle, id, *node, turn_start);
  } else {
    cast_chosen(battle, id, battle.queue.paces[id].declared, turn_start, answer_of(battle.questions.declared, id));
  }
  return ActResult::kDone;
}

bool act_plainly(Battle& battle, UnitId id, Unit& unit) {
  const Queue& queue = battle.queue;
  if (battle.stunned(unit) || rarely(unit.form->behaviour != nullptr)) return false;
  const KnownSkill* known = unit.skills.begin();
  const bool goes_by_list = battle.rules->battle.choices == BattleRules::Choices::kTurn;
  if (goes_by_list) {
    if (unit.form->choose == Choose::kWeighted) return false;
  } else {
    const Pace& pace = queue.paces[id];
    if (rarely(pace.declared_place >= unit.skills.size()) ||
        rarely(known[pace.declared_place].skill != pace.declared) || rarely(pace.declared_by != nullptr))
      return false;
    known += pace.declared_place;
  }
  for (; known != unit.skills.end(); ++known) {
    if (usually(cast_if_plain(battle, id, unit, *known, queue.turn_start))) return true;
    if (!goes_by_list) return false;
    if (!is_ready(unit, *known)) {
      battle.spend_work(known->skill->work);
    } else if (cast_if_usable(battle, id, *known, queue.turn_start)) {
      return true;
    }
  }
  skip(battle, id, queue.turn_start, word("no_usable_skill"));
  return true;
}

bool declare_choices(Battle& battle, Course course) {
  if (course != Course::kPlain) {
    declare_in_full(battle);
    return true;
  }
  bool has_priorities = false;
  for (const SideState& side : battle.sides) {
    for (const UnitId id : side.active) has_priorities |= declare_plainly(battle, id);
  }
  return has_priorities;
}

bool has_cut_in_ready(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  if (!unit.active() || battle.stunned(unit) || battle.queue.paces[id].has_cut_in || battle.is_busy(id)) return false;
  return first_cut_in(battle, id) != nullptr;
}

UnitId next_to_cut_in(Battle& battle) {
  battle.spend_work(2 * battle.work_of_all_units());
  battle.scratch.ranked.clear();
  const bool has_cards = !battle.cards.all.empty();
  for (const UnitId id : battle.cache.present) {
    if (!battle.units[id].all_skills.has_cut_in && !has_cards) continue;
    if (has_cut_in_ready(battle, id)) battle.scratch.ranked.emplace_back(-order_key(battle, id), id);
  }
  sort_ranked(battle, 1);
  return battle.scratch.ranked.empty() ? UnitId::kNone : battle.scratch.ranked.front().second;
}

[[gnu::noinline]] bool cut_in(Battle& battle) {
  UnitId id = next_to_cut_in(battle);
  if (id == UnitId::kNone) return false;
  const std::vector<Question>& open = battle.questions.open;
  const bool is_of_side = !open.empty() && open.front().is_of_side;
  if (is_of_side) id = open.front().unit;
  battle.queue.paces[id].has_cut_in = true;
  const Answer* answer = answer_of(open, id);
  const Skill* skill = answer != nullptr ? answer->skill : first_cut_in(battle, id);
  if (skill == nullptr) {
    for (const UnitId other : battle.side(battle.units[id].side).active)
      battle.queue.paces[other].has_cut_in |= is_of_side;
    return true;
  }
  battle.stack.picks.clear();
  begin_event(battle, EventType::kCutIn, battle.queue.round_start, id).names[Event::kSkill] = skill->id;
  cast_chosen(battle, id, skill, publish(battle), answer);
  return true;
}

[[gnu::noinline]] Fixed work_out_priority(Battle& battle, UnitId id, const Skill* skill) {
  return evaluate_for_skill(battle, skill->priority, id,
                            *find_choice(battle, id, skill, answer_of(battle.questions.declared, id)));
}

}  // namespace riposte
