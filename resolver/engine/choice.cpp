#include "resolver/engine/choice.hpp"

#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/events.hpp"
#include "resolver/battle/skills.hpp"
#include "resolver/battle/turns.hpp"
#include "resolver/engine/usability.hpp"

namespace riposte {
namespace {

enum class Occasion : std::uint8_t { kAct, kCutIn };

bool suits(const KnownSkill& known, Occasion occasion) { return known.skill->cut_in == (occasion == Occasion::kCutIn); }

std::optional<Usability> first_usable(Battle& battle, UnitId id, Seq cause, Occasion occasion) {
  for (const KnownSkill& known : battle.units[id].skills) {
    if (!suits(known, occasion)) continue;
    if (Usability usability = examine(battle, id, known, cause)) return usability;
  }
  return std::nullopt;
}

/// Null when no usable skill has any weight.
const KnownSkill* draw_skill(Battle& battle, UnitId id) {
  const std::vector<KnownSkill>& skills = battle.units[id].skills;
  battle.amounts.clear();
  for (const KnownSkill& known : skills) {
    Fixed weight;
    if (suits(known, Occasion::kAct)) {
      if (const Usability usability = examine(battle, id, known, 0))
        weight = evaluate(battle, known.skill->weight, usability.context);
      battle.stack.picks.clear();
    }
    battle.amounts.push_back(weight);
  }
  const auto drawn =
      draw_by_weight(battle.dice, skills.size(), [&](std::size_t place) { return battle.amounts[place]; });
  return drawn ? &skills[*drawn] : nullptr;
}

const Skill* choose(Battle& battle, UnitId id) {
  if (battle.units[id].form->choose == Choose::kWeighted) {
    const KnownSkill* drawn = draw_skill(battle, id);
    return drawn != nullptr ? drawn->skill : nullptr;
  }
  const std::optional<Usability> first = first_usable(battle, id, 0, Occasion::kAct);
  battle.stack.picks.clear();
  return first ? first->context.skill : nullptr;
}

/// Those of the named targets that are still legal; with none, the skill's own choice.
Slice choose_targets(Battle& battle, const Usability& usability, const Answer* answer) {
  if (answer != nullptr) {
    std::vector<UnitId>& picks = battle.stack.picks;
    const auto first = picks.begin() + usability.candidates.units.begin;
    auto kept = first;
    for (const UnitId named : answer->targets) {
      if (const auto found = std::find(kept, picks.end(), named); found != picks.end()) std::iter_swap(kept++, found);
    }
    if (kept != first) {
      picks.erase(kept, picks.end());
      return battle.stack.picks_from(usability.candidates.units.begin);
    }
  }
  return narrow(battle, usability.candidates, usability.context);
}

void cast(Battle& battle, const Usability& usability, const Answer* answer = nullptr) {
  start_cast(battle, usability.context, choose_targets(battle, usability, answer), Payment::kPaid);
}

void skip(Battle& battle, UnitId id, Seq turn_start, Symbol reason) {
  begin_event(battle, EventType::kSkip, turn_start, id).names[Event::kWord] = reason;
  publish(battle);
}

/// Things may have changed since it was chosen.
void cast_chosen(Battle& battle, UnitId id, const Skill* skill, Seq cause, const Answer* answer) {
  if (skill == nullptr) return skip(battle, id, cause, word("no_usable_skill"));
  const KnownSkill* known = find_skill(battle.units[id], skill->id);
  if (known == nullptr) return fizzle(battle, Context::of(id, cause), *skill, word("forgotten"));
  const bool names_targets = answer != nullptr && !answer->targets.empty();
  const Usability usability = examine(battle, id, *known, cause, names_targets ? Breadth::kEvery : Breadth::kEnough);
  if (!usability) return fizzle(battle, Context::of(id, cause), *skill, usability.hindrance);
  cast(battle, usability, answer);
}

}  // namespace

bool chooses_now(const Battle& battle, UnitId id) {
  return !battle.stunned(battle.units[id]) &&
         (battle.rules->battle.choices == BattleRules::Choices::kTurn || battle.queue.is_extra_turn);
}

void act(Battle& battle, UnitId id, Seq turn_start) {
  const Unit& unit = battle.units[id];
  if (battle.stunned(unit)) return skip(battle, id, turn_start, word("stunned"));
  if (!chooses_now(battle, id))
    return cast_chosen(battle, id, battle.queue.paces[id].declared, turn_start,
                       answer_of(battle.questions.declared, id));
  if (const Answer* answer = answer_of(battle.questions.open, id))
    return cast_chosen(battle, id, answer->skill, turn_start, answer);
  if (unit.form->choose == Choose::kWeighted) return cast_chosen(battle, id, choose(battle, id), turn_start, nullptr);
  const std::optional<Usability> first = first_usable(battle, id, turn_start, Occasion::kAct);
  if (!first) return skip(battle, id, turn_start, word("no_usable_skill"));
  cast(battle, *first);
}

void declare_choices(Battle& battle) {
  battle.questions.declared = battle.questions.open;
  for (const SideState& side : battle.sides) {
    for (const UnitId id : side.members) {
      if (!battle.units[id].active()) continue;
      const Answer* answer = answer_of(battle.questions.declared, id);
      battle.queue.paces[id].declared = answer != nullptr ? answer->skill : choose(battle, id);
    }
  }
}

Fixed declared_priority(Battle& battle, UnitId id) {
  const Skill* skill = battle.queue.paces[id].declared;
  if (skill == nullptr) return kZero;
  if (skill->priority.is_constant()) return skill->priority.constant;
  return evaluate(battle, skill->priority,
                  skill_context(Context::of(id), *skill, find_skill(battle.units[id], skill->id)->rank));
}

UnitId next_to_cut_in(Battle& battle) {
  battle.ranked.clear();
  for (const UnitId id : battle.unit_ids()) {
    const Unit& unit = battle.units[id];
    if (!unit.active() || battle.stunned(unit) || battle.queue.paces[id].has_cut_in) continue;
    if (first_usable(battle, id, 0, Occasion::kCutIn)) battle.ranked.emplace_back(-order_key(battle, id), id);
    battle.stack.picks.clear();
  }
  sort_ranked(battle);
  return battle.ranked.empty() ? UnitId::kNone : battle.ranked.front().second;
}

bool cut_in(Battle& battle) {
  const UnitId id = next_to_cut_in(battle);
  if (id == UnitId::kNone) return false;
  battle.queue.paces[id].has_cut_in = true;
  const Answer* answer = answer_of(battle.questions.open, id);
  const Skill* skill = answer != nullptr ? answer->skill : first_usable(battle, id, 0, Occasion::kCutIn)->context.skill;
  if (skill == nullptr) return true;
  battle.stack.picks.clear();
  begin_event(battle, EventType::kCutIn, battle.queue.round_start, id).names[Event::kSkill] = skill->id;
  cast_chosen(battle, id, skill, publish(battle), answer);
  return true;
}

}  // namespace riposte
