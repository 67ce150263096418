#include "resolver/mechanics/forms.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/passives.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/views.hpp"

namespace riposte {
namespace {

void shed_form(Battle& battle, const Context& context, UnitId id) {
  Unit& unit = battle.units[id];
  battle.spend_work(work::of(unit.form->skills.size(), 1 + work::of_scan(unit.all_skills.size)));
  for (const SkillEntry& entry : unit.form->skills) {
    const KnownSkill* known = find_skill(unit, entry.skill->id);
    if (known != nullptr && known->origin == KnownSkill::Origin::kForm) forget(battle, context, id, *entry.skill);
  }
  take_passives(battle, context, id, {.form = true}, word("transformed"));
}

void scale_hp(Unit& unit, Fixed max) {
  const Int128 scaled = (Int128{unit.hp.value.whole()} * max.whole() + unit.hp.max.whole() / 2) / unit.hp.max.whole();
  unit.hp = {std::max(Fixed::from_whole(static_cast<std::int64_t>(scaled)), Fixed::from_bool(unit.hp.value > kZero)),
             max};
}

enum class When : std::uint8_t { kBeforeScaling, kAfterScaling };

/// What moves a maximum comes before the unit's HP is scaled, so that it keeps its share of the whole.
void gain_form(Battle& battle, const Context& context, UnitId id, When when) {
  const UnitSpec& form = *battle.units[id].form;
  const auto is_early = [&](const Buff* passive) { return !battle.revision().clamps_midway && passive->moves_caps; };
  const auto has_early = [&](const SkillEntry& entry) {
    battle.spend_work(work::of(entry.skill->passives.size()));
    return std::ranges::any_of(entry.skill->passives, is_early);
  };
  const bool early = when == When::kBeforeScaling;
  if (std::ranges::any_of(form.skills, has_early) == early) {
    // Each goes to the front, so the last is learnt first.
    for (std::size_t i = form.skills.size(); i-- > 0;)
      learn(battle, &context, id, form.skills[i], KnownSkill::Origin::kForm);
  }
  for (const Buff* passive : form.passives) {
    if (is_early(passive) == early) give_passive(battle, &context, id, *passive, {.form = true});
  }
}

void change_form(Battle& battle, const Context& context, const UnitSpec* form) {
  const UnitId id = context.target();
  Unit& unit = battle.units[id];
  shed_form(battle, context, id);
  battle.spend_work(work_of_quantities(battle, id));
  unit.form = form != nullptr ? form : unit.spec;
  set_base_attributes(battle, id);
  gain_form(battle, context, id, When::kBeforeScaling);
  scale_hp(unit, attribute(battle, id, AttributeId::kMaxHp));
  ++battle.cache.unlogged_changes;

  const Slice shown = show_unit(battle, id);
  Event& event = begin_event(battle, EventType::kTransform, context);
  event.target = id;
  event.names[Event::kWord] = form != nullptr ? form->id : Symbol::kNone;
  event.details = shown;
  Context after = context;
  after.cause = battle.caps_mover = publish(battle);
  battle.caps_may_have_moved = true;
  settle_caps(battle, after.cause);
  gain_form(battle, after, id, When::kAfterScaling);
}

}  // namespace

void transform(Battle& battle, const Context& context, const UnitSpec* form) {
  const Unit& unit = battle.units[context.target()];
  if ((form != nullptr ? form : unit.spec) == unit.form) return;
  as_one_change(battle, [&] { change_form(battle, context, form); });
}

}  // namespace riposte
