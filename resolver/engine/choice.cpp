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

void cast(Battle& battle, const Usability& usability) {
  start_cast(battle, usability.context, narrow(battle, usability.candidates, usability.context), Payment::kPaid);
}

void skip(Battle& battle, UnitId id, Seq turn_start, Symbol reason) {
  begin_event(battle, EventType::kSkip, turn_start, id).names[Event::kWord] = reason;
  publish(battle);
}

/// Things may have changed since it was chosen.
void cast_chosen(Battle& battle, UnitId id, const Skill* skill, Seq turn_start) {
  if (skill == nullptr) return skip(battle, id, turn_start, word("no_usable_skill"));
  const KnownSkill* known = find_skill(battle.units[id], skill->id);
  if (known == nullptr) return fizzle(battle, Context::of(id, turn_start), *skill, word("forgotten"));
  const Usability usability = examine(battle, id, *known, turn_start);
  if (!usability) return fizzle(battle, Context::of(id, turn_start), *skill, usability.hindrance);
  cast(battle, usability);
}

}  // namespace

void act(Battle& battle, UnitId id, Seq turn_start) {
  const Unit& unit = battle.units[id];
  if (battle.stunned(unit)) return skip(battle, id, turn_start, word("stunned"));
  if (battle.rules->battle.choices == BattleRules::Choices::kRoundStart && !battle.queue.is_extra_turn) {
    return cast_chosen(battle, id, battle.queue.paces[id].declared, turn_start);
  }
  if (unit.form->choose == Choose::kWeighted) return cast_chosen(battle, id, choose(battle, id), turn_start);
  const std::optional<Usability> first = first_usable(battle, id, turn_start, Occasion::kAct);
  if (!first) return skip(battle, id, turn_start, word("no_usable_skill"));
  cast(battle, *first);
}

void declare_choices(Battle& battle) {
  for (const SideState& side : battle.sides) {
    for (const UnitId id : side.members) {
      if (battle.units[id].active()) battle.queue.paces[id].declared = choose(battle, id);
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

bool cut_in(Battle& battle) {
  battle.ranked.clear();
  for (const UnitId id : battle.unit_ids()) {
    const Unit& unit = battle.units[id];
    if (!unit.active() || battle.stunned(unit) || battle.queue.paces[id].has_cut_in) continue;
    if (first_usable(battle, id, 0, Occasion::kCutIn)) battle.ranked.emplace_back(-order_key(battle, id), id);
    battle.stack.picks.clear();
  }
  if (battle.ranked.empty()) return false;
  sort_ranked(battle);
  const UnitId id = battle.ranked.front().second;
  battle.queue.paces[id].has_cut_in = true;
  Usability usability = *first_usable(battle, id, 0, Occasion::kCutIn);
  begin_event(battle, EventType::kCutIn, battle.queue.round_start, id).names[Event::kSkill] =
      usability.context.skill->id;
  usability.context.cause = publish(battle);
  cast(battle, usability);
  return true;
}

}  // namespace riposte
