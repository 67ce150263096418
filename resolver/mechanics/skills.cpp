#include "resolver/mechanics/skills.hpp"

#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/passives.hpp"

namespace riposte {
namespace {

void log_skill(Battle& battle, EventType type, const Context& context, UnitId unit, const KnownSkill& known) {
  Event& event = begin_event(battle, type, context);
  if (event.source == UnitId::kNone) event.source = unit;
  event.target = unit;
  event.names[Event::kSkill] = known.skill->id;
  event.numbers[Event::kRank] = Fixed::from_whole(known.rank);
  event.numbers[Event::kCooldown] = Fixed::from_whole(known.cooldown);
  event.numbers[Event::kCharges] = Fixed::from_whole(known.charges);
  publish(battle);
}

/// The entry's own number if it has one, or else its skill's.
std::int32_t starting(Battle& battle, UnitId unit, const SkillEntry& entry, const WholeFormula& own,
                      const WholeFormula& usual) {
  return evaluate_for(battle, own.value >= 0 ? own : usual, unit, {.skill = entry.skill, .rank = entry.rank});
}

void go_on_from(const KnownSkill& former, Charges charges, KnownSkill& known) {
  if (former.cooldown >= known.cooldown) {
    known.cooldown = former.cooldown;
    known.set_in_act = former.set_in_act;
  }
  if (charges == Charges::kNew || std::min(known.charges, former.charges) == KnownSkill::kUnlimited) return;
  known.charges = former.charges;
  known.recharged = former.recharged;
}

void remember(Battle& battle, UnitId unit, KnownSkill known) {
  if (KnownSkill* former = find_former_skill(battle, unit, known.skill)) {
    // A form that has no limit on it leaves the charges of the others alone.
    if (known.charges == KnownSkill::kUnlimited) known.charges = former->charges;
    *former = known;
  } else if (known.cooldown > 0 || known.charges != KnownSkill::kUnlimited) {
    battle.extras_of(unit).former_skills.push_back(known);
  }
}

}  // namespace

std::int32_t charges_of(Battle& battle, UnitId unit, const SkillEntry& entry) {
  if (entry.charges.value < 0 && entry.skill->charges.value == 0) return KnownSkill::kUnlimited;
  return starting(battle, unit, entry, entry.charges, entry.skill->charges);
}

KnownSkill* find_former_skill(Battle& battle, UnitId unit, const Skill* skill) {
  if (index_of(unit) >= battle.field.extras.size()) return nullptr;
  std::vector<KnownSkill>& former = battle.field.extras[unit].former_skills;
  battle.spend_work(work::of_scan(former.size()));
  const auto found = std::ranges::find(former, skill, &KnownSkill::skill);
  return found != former.end() ? &*found : nullptr;
}

void sum_up_skills(Battle& battle, Unit& unit) {
  const std::uint32_t old_size = unit.all_skills.size;
  SkillSummary& all = unit.all_skills = {};
  bool plain = unit.skills.size() > 1;
  for (const KnownSkill& known : unit.skills) {
    const Skill& skill = *known.skill;
    all.has_limits |= known.cooldown != 0 || skill.cooldown.value != 0 || known.charges != KnownSkill::kUnlimited;
    plain &= skill.plain_weight > 0;
    all.weight += skill.plain_weight;
    all.work += work::kAction + skill.looks_at;
    all.size += 1 + skill.tags.size();
    all.forbidden_by = all.forbidden_by | skill.forbidden_by;
  }
  if (all.has_limits || !plain) all.weight = 0;
  battle.resize(unit, old_size, all.size);
}

void learn(Battle& battle, const Context* context, UnitId unit, const SkillEntry& entry, KnownSkill::Origin origin,
           Charges charges) {
  Unit& learner = battle.units[unit];
  battle.spend_work(work::kKept + work::of(learner.all_skills.size));
  if (KnownSkill* known = find_skill(learner, entry.skill->id)) {
    if (origin != KnownSkill::Origin::kOwn) return;
    known->origin = origin;
    const std::int32_t more = known->charges == KnownSkill::kUnlimited ? 0 : charges_of(battle, unit, entry);
    if (more <= 0) return;
    known->charges = std::min(known->charges + more, limits::kCount);
    if (context != nullptr) log_skill_changed(battle, *context, unit, *known);
    return;
  }
  KnownSkill known{.skill = entry.skill,
                   .rank = entry.rank,
                   .cooldown = starting(battle, unit, entry, entry.cooldown, entry.skill->start_cooldown),
                   .set_in_act = learner.acts,
                   .charges = charges_of(battle, unit, entry),
                   .origin = origin};
  if (const KnownSkill* former = find_former_skill(battle, unit, entry.skill)) go_on_from(*former, charges, known);
  const bool in_front = context != nullptr || origin == KnownSkill::Origin::kBuff;
  learner.skills.insert(in_front ? learner.skills.begin() : learner.skills.end(), known);
  sum_up_skills(battle, learner);
  ++battle.cache.epoch;
  if (context != nullptr) log_skill(battle, EventType::kSkillGained, *context, unit, known);
  for (const Buff* passive : entry.skill->passives)
    give_passive(battle, context, unit, *passive, {.skill = entry.skill});
}

void forget(Battle& battle, const Context& context, UnitId unit, const Skill& skill) {
  battle.spend_work(work::of(battle.units[unit].all_skills.size));
  std::vector<KnownSkill>& skills = battle.units[unit].skills;
  const auto known = std::ranges::find(skills, &skill, &KnownSkill::skill);
  if (known == skills.end()) return;
  if (!battle.revision().restores_what_was_spent) remember(battle, unit, *known);
  skills.erase(known);
  sum_up_skills(battle, battle.units[unit]);
  log_skill(battle, EventType::kSkillLost, context, unit, {.skill = &skill});
  take_passives(battle, context, unit, {.skill = &skill}, word("skill_lost"));
}

void return_lent_skills(Battle& battle, const Context& context, UnitId unit, const Buff& buff) {
  battle.spend_work(work::of(buff.skills.size(), 1 + work::of_scan(battle.units[unit].size)));
  for (const SkillEntry& entry : buff.skills) {
    const KnownSkill* known = find_skill(battle.units[unit], entry.skill->id);
    const bool still_lent = std::ranges::any_of(battle.units[unit].buffs, [&](const BorneBuff& borne) {
      return std::ranges::count(borne.buff->skills, entry.skill, &SkillEntry::skill) > 0;
    });
    if (known != nullptr && known->origin == KnownSkill::Origin::kBuff && !still_lent)
      forget(battle, context, unit, *entry.skill);
  }
}

void log_skill_changed(Battle& battle, const Context& context, UnitId unit, const KnownSkill& known) {
  log_skill(battle, EventType::kSkillChanged, context, unit, known);
}

}  // namespace riposte
