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
  for (const SkillEntry& entry : unit.form->skills) {
    const KnownSkill* known = find_skill(unit, entry.skill->id);
    if (known != nullptr && known->origin == KnownSkill::Origin::kForm) forget(battle, context, id, *entry.skill);
  }
  take_passives(battle, context, id, {.form = true}, word("transformed"));
}

void scale_hp(Unit& unit, Fixed max) {
  const Int128 scaled = (Int128{unit.hp.value.whole()} * max.whole() + unit.hp.max.whole() / 2) / unit.hp.max.whole();
  unit.hp = {std::max(Fixed::from_whole(static_cast<std::int64_t>(scaled)), Fixed::from_bool(unit.alive())), max};
}

}  // namespace

void transform(Battle& battle, const Context& context, const UnitSpec* form) {
  const UnitId id = context.target();
  Unit& unit = battle.units[id];
  const UnitSpec& next = form != nullptr ? *form : *unit.spec;
  if (&next == unit.form) return;
  shed_form(battle, context, id);
  battle.spend_work(view_cost(battle, id));
  unit.form = &next;
  set_base_attributes(battle, id);
  scale_hp(unit, attribute(battle, id, AttributeId::kMaxHp));
  ++battle.cache.epoch;

  Event& event = begin_event(battle, EventType::kTransform, context);
  event.target = id;
  event.names[Event::kWord] = form != nullptr ? form->id : Symbol::kNone;
  show_unit(battle, id);
  Context after = context;
  after.cause = publish(battle);
  battle.caps_may_have_moved = true;
  settle_caps(battle, after.cause);

  // Each goes to the front, so the last is learnt first.
  for (std::size_t i = next.skills.size(); i-- > 0;)
    learn(battle, &after, id, next.skills[i], KnownSkill::Origin::kForm);
  for (const Buff* passive : next.passives) give_passive(battle, &after, id, *passive, {.form = true});
}

}  // namespace riposte
