#include "resolver/mechanics/skills.hpp"

#include "resolver/mechanics/caps.hpp"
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
const WholeFormula& cooldown_in(const SkillEntry& entry) {
  return entry.cooldown.value >= 0 ? entry.cooldown : entry.skill->start_cooldown;
}
const WholeFormula& charges_in(const SkillEntry& entry) {
  return entry.charges.value >= 0 ? entry.charges : entry.skill->charges;
}

std::int32_t cooldown_of(Battle& battle, UnitId unit, const SkillEntry& entry) {
  return evaluate_for(battle, cooldown_in(entry), unit, {.skill = entry.skill, .rank = entry.rank});
}

std::int32_t* find_charges_given(Battle& battle, UnitId unit, const SkillEntry& entry) {
  const Formula* const formula = charges_in(entry).formula.get();
  if (formula == nullptr) return nullptr;
  auto& given = battle.extras_of(unit).charges_given;
  battle.spend_work(work::of_scan(given.size()));
  const auto found = std::ranges::find(given, formula, &std::pair<const Formula*, std::int32_t>::first);
  return found != given.end() ? &found->second : nullptr;
}

/// What a formula first gives is noted, and with `anew` what it gives now.
std::int32_t charges_of(Battle& battle, UnitId unit, const SkillEntry& entry, bool anew = false) {
  if (entry.charges.value < 0 && entry.skill->charges.value == 0) return KnownSkill::kUnlimited;
  const WholeFormula& whole = charges_in(entry);
  if (whole.formula == nullptr) return whole.value;
  const std::int32_t charges = evaluate_for(battle, whole, unit, {.skill = entry.skill, .rank = entry.rank});
  std::int32_t* const noted = find_charges_given(battle, unit, entry);
  if (noted == nullptr) battle.extras_of(unit).charges_given.emplace_back(whole.formula.get(), charges);
  if (noted != nullptr && anew) *noted = charges;
  return charges;
}

void add_charges(KnownSkill& known, std::int32_t more) {
  known.charges = std::min(known.charges + more, limits::kCount);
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

/// For a skill that a form or a buff lends for the first time in this battle: takes away what its unit has spent in
/// earlier ones, and notes what its survivor will be measured against.
void take_stock_of_lent(Battle& battle, UnitId unit, KnownSkill& known) {
  if (battle.revision().restores_what_was_spent || index_of(unit) >= battle.setup->entrants.size()) return;
  const KnownSkill* former = find_former_skill(battle, unit, known.skill);
  if (former != nullptr && former->charges != KnownSkill::kUnlimited) return;
  const Entrant& entrant = battle.setup->entrants[index_of(unit)];
  if (!entrant.posted.empty())
    battle.extras_of(unit).stock.push_back(
        {.skill = known.skill, .charges = known.charges, .origin = KnownSkill::Origin::kBuff});
  battle.spend_work(work::of_scan(entrant.charges_spent.size()));
  for (const auto& [skill, spent] : entrant.charges_spent) {
    if (skill == known.skill) known.charges -= std::clamp(known.charges, 0, spent);
  }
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

std::int32_t charges_given(Battle& battle, UnitId unit, const SkillEntry& entry) {
  const std::int32_t* const noted = find_charges_given(battle, unit, entry);
  return noted != nullptr ? *noted : charges_of(battle, unit, entry);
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
  SkillSummary& all = unit.all_skills = {.is_even = true};
  bool plain = unit.skills.size() > 1 && unit.skills.size() <= UINT8_MAX;
  for (const KnownSkill& known : unit.skills) {
    const Skill& skill = *known.skill;
    all.has_limits |= known.cooldown != 0 || skill.cooldown.value != 0 || known.charges != KnownSkill::kUnlimited;
    plain &= skill.plain_weight > 0;
    all.is_even &= skill.plain_weight == unit.skills.front().skill->plain_weight;
    all.weight += skill.plain_weight;
    all.aimed += static_cast<std::uint8_t>(skill.looks_at);
    all.has_cut_in |= skill.cut_in;
    all.size += 1 + skill.tags.size();
    all.forbidden_by = all.forbidden_by | skill.forbidden_by;
  }
  if (all.has_limits || !plain) all.weight = 0;
  battle.resize(unit, old_size, all.size);
}

[[gnu::noinline]] void learn(Battle& battle, const Context* context, UnitId unit, const SkillEntry& entry,
                             KnownSkill::Origin origin, Charges charges) {
  Unit& learner = battle.units[unit];
  battle.spend_work(work::kKept + work::of(learner.all_skills.size));
  const bool cooldown_waits = context == nullptr && cooldown_in(entry).formula != nullptr;
  const bool charges_wait = context == nullptr && charges_in(entry).formula != nullptr;
  if (KnownSkill* known = find_skill(learner, entry.skill->id)) {
    if (origin != KnownSkill::Origin::kOwn) return;
    known->origin = origin;
    if (known->charges == KnownSkill::kUnlimited) return;
    if (charges_wait) return battle.field.pending_skills.push_back({unit, &entry, true});
    const std::int32_t more = charges_of(battle, unit, entry);
    if (more <= 0) return;
    add_charges(*known, more);
    if (context != nullptr) log_skill_changed(battle, *context, unit, *known);
    return;
  }
  if (cooldown_waits || charges_wait) battle.field.pending_skills.push_back({unit, &entry});
  const bool lent_anew = origin == KnownSkill::Origin::kBuff && charges == Charges::kNew;
  KnownSkill known{.skill = entry.skill,
                   .rank = entry.rank,
                   .cooldown = cooldown_waits ? 0 : cooldown_of(battle, unit, entry),
                   .set_in_act = learner.acts,
                   .charges = charges_wait ? 0 : charges_of(battle, unit, entry, lent_anew),
                   .origin = origin};
  if (const KnownSkill* former = find_former_skill(battle, unit, entry.skill)) go_on_from(*former, charges, known);
  if (context != nullptr && charges == Charges::kAsLeft && known.charges != KnownSkill::kUnlimited)
    take_stock_of_lent(battle, unit, known);
  const bool in_front = context != nullptr || origin == KnownSkill::Origin::kBuff;
  learner.skills.insert(in_front ? 0 : learner.skills.size(), known);
  sum_up_skills(battle, learner);
  ++battle.cache.unlogged_changes;
  if (context != nullptr) log_skill(battle, EventType::kSkillGained, *context, unit, known);
  for (const Buff* passive : entry.skill->passives)
    give_passive(battle, context, unit, *passive, {.skill = entry.skill});
}

void settle_pending_skills(Battle& battle) {
  const std::vector<PendingSkill> pending = std::exchange(battle.field.pending_skills, {});
  // All are worked out before any is set, so that the order of a unit's skills does not matter.
  std::vector<KnownSkill> counts;
  UnitId filled = UnitId::kNone;
  for (const auto& [unit, entry, only_adds_charges] : pending) {
    if (std::exchange(filled, unit) != unit) fill_gauges(battle, unit);
    counts.push_back({.cooldown = only_adds_charges ? 0 : cooldown_of(battle, unit, *entry),
                      .charges = charges_in(*entry).formula != nullptr ? charges_of(battle, unit, *entry) : 0});
  }
  for (std::size_t i = 0; i < pending.size(); ++i) {
    Unit& unit = battle.units[pending[i].unit];
    battle.spend_work(work::of(unit.all_skills.size));
    KnownSkill* const known = find_skill(unit, pending[i].entry->skill->id);
    if (known == nullptr) continue;
    known->cooldown = std::max(known->cooldown, counts[i].cooldown);
    if (known->charges != KnownSkill::kUnlimited) add_charges(*known, counts[i].charges);
    sum_up_skills(battle, unit);
    ++battle.cache.unlogged_changes;
  }
}

void forget(Battle& battle, const Context& context, UnitId unit, const Skill& skill) {
  battle.spend_work(work::of(battle.units[unit].all_skills.size));
  PodVector<KnownSkill>& skills = battle.units[unit].skills;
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

[[gnu::noinline]] void log_skill_changed(Battle& battle, const Context& context, UnitId unit, const KnownSkill& known) {
  log_skill(battle, EventType::kSkillChanged, context, unit, known);
}

}  // namespace riposte
