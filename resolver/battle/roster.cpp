#include "resolver/battle/roster.hpp"

#include "resolver/battle/attributes.hpp"
#include "resolver/battle/buffs.hpp"
#include "resolver/battle/caps.hpp"
#include "resolver/battle/evaluate.hpp"

namespace riposte {
namespace {

void learn(Unit& unit, const std::vector<const Skill*>& skills) {
  for (const Skill* skill : skills) {
    if (std::ranges::count(unit.skills, skill, &KnownSkill::skill) == 0) unit.skills.push_back({.skill = skill});
  }
}

void start_with(Battle& battle, UnitId id, const std::vector<const Buff*>& buffs, bool passive) {
  for (const Buff* buff : buffs) {
    const InstanceId instance = attach(battle, *buff, id, id);
    battle.instances[instance].passive = passive;
    take_snapshot(battle, instance);
    fill_gauges(battle, id);
  }
}

void set_starting_gauges(Battle& battle, UnitId id) {
  const Section<Resource>& resources = battle.rules->resources;
  Unit& unit = battle.units[id];
  // All are worked out before any is set, so that each sees full HP and resources.
  std::vector<Fixed> starts;
  starts.reserve(resources.size());
  for (const Resource& resource : resources) {
    starts.push_back(resource.start ? evaluate_amount(battle, *resource.start, Context::of(id)) : Fixed::max());
  }
  for (const auto& [resource, amount] : unit.spec->resources) starts[index_of(resource)] = amount.value;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    Gauge& gauge = battle.resource(id, static_cast<ResourceId>(i));
    gauge.value = std::min(starts[i], gauge.max);
  }
  if (unit.spec->hp) unit.hp.value = std::min(unit.spec->hp->value, unit.hp.max);
  ++battle.epoch;
  clamp_gauges(battle, id);
}

BuffView view_of(const Instance& instance, InstanceId id) {
  return {.buff = instance.buff->id,
          .instance = id,
          .stacks = instance.stacks,
          .passive = instance.passive,
          .turns = instance.left.turns,
          .rounds = instance.left.rounds,
          .uses = instance.left.uses,
          .shield = instance.shield};
}

}  // namespace

UnitId add_unit(Battle& battle, const UnitSpec& spec, Side side) {
  const UnitId id = battle.units.next_id();
  Unit& unit = battle.units.emplace_back(Unit{.spec = &spec,
                                              .side = side,
                                              .quantities = static_cast<std::uint32_t>(battle.quantities.size()),
                                              .resources = static_cast<std::uint32_t>(battle.resources.size())});
  battle.quantities.resize(battle.quantities.size() + battle.rules->vocabulary.quantity_count());
  battle.resources.resize(battle.resources.size() + battle.rules->resources.size());
  battle.members[index_of(side)].push_back(id);
  ++battle.living[index_of(side)];
  learn(unit, spec.skills);
  for (const Item* item : spec.equipment) learn(unit, item->skills);
  set_base_attributes(battle, id);
  fill_gauges(battle, id);
  return id;
}

void outfit_unit(Battle& battle, UnitId id) {
  Unit& unit = battle.units[id];
  start_with(battle, id, unit.spec->passives, true);
  for (const Item* item : unit.spec->equipment) start_with(battle, id, item->passives, true);
  if (!unit.spec->hp || unit.spec->hp->value) start_with(battle, id, unit.spec->buffs, false);
  set_starting_gauges(battle, id);
  if (unit.hp.value) return;
  unit.life = Life::kDead;
  --battle.living[index_of(unit.side)];
}

UnitView condition_of(Battle& battle, UnitId id) {
  const Section<Resource>& resources = battle.rules->resources;
  const Unit& unit = battle.units[id];
  UnitView view{
      .unit = id, .side = unit.side, .template_id = unit.spec->id, .hp = unit.hp.value, .max_hp = unit.hp.max};
  for (std::size_t i = 0; i < resources.size(); ++i) {
    const Gauge& gauge = battle.resource(id, static_cast<ResourceId>(i));
    view.resources.push_back({resources[i].id, gauge.value, gauge.max});
  }
  for (const BorneBuff& borne : unit.buffs)
    view.buffs.push_back(view_of(battle.instances[borne.instance], borne.instance));
  return view;
}

UnitView view_of(Battle& battle, UnitId id) {
  const Section<Attribute>& attributes = battle.rules->attributes;
  const Unit& unit = battle.units[id];
  UnitView view = condition_of(battle, id);
  view.level = unit.spec->level;
  view.attributes.reserve(attributes.size());
  for (std::size_t i = 0; i < attributes.size(); ++i) {
    view.attributes.push_back({attributes[i].id, attribute(battle, id, static_cast<AttributeId>(i))});
  }
  for (const KnownSkill& known : unit.skills) view.skills.push_back(known.skill->id);
  return view;
}

}  // namespace riposte
