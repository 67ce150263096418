#include "resolver/mechanics/views.hpp"

#include <map>
#include <set>

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/events.hpp"

namespace riposte {
namespace {

BuffView view_of(const Instance& instance, InstanceId id) {
  return {.buff = instance.buff->id,
          .instance = id,
          .stacks = instance.stacks,
          .passive = instance.passive,
          .turns = instance.left.turns,
          .rounds = instance.left.rounds,
          .uses = instance.left.uses,
          .shield = instance.shield,
          .covers = covers_word(*instance.buff)};
}

void show_cards(Battle& battle, UnitCondition& view) {
  const Ruleset& rules = *battle.rules;
  for (std::size_t i = 0; i < rules.piles.size(); ++i) {
    for (const CardId id : battle.pile(view.unit, static_cast<PileId>(i))) {
      const Card& card = battle.cards[id];
      CardView& shown = view.cards.emplace_back(
          CardView{static_cast<std::int32_t>(id), card.skill->id, rules.piles[i].id, card.rank});
      for (const auto& [field, value] : card.fields) shown.fields.push_back({rules.field_names[field], value});
    }
  }
}

}  // namespace

UnitCondition condition_of(Battle& battle, UnitId id) {
  const Ruleset& rules = *battle.rules;
  const Unit& unit = battle.units[id];
  UnitCondition view{.unit = id,
                     .side = unit.side,
                     .template_id = unit.spec->id,
                     .place = unit.place,
                     .owner = unit.owner(),
                     .at = unit.at,
                     .level = unit.level,
                     .hp = unit.hp.value,
                     .max_hp = unit.hp.max};
  for (std::size_t i = 0; i < rules.resources.size(); ++i) {
    const Gauge& gauge = battle.resource(id, static_cast<ResourceId>(i));
    view.resources.push_back({rules.resources[i].id, gauge.value, gauge.max});
  }
  for (std::size_t i = 0; i < rules.variables.size(); ++i) {
    view.variables.push_back({rules.variables[i].id, battle.variable(id, static_cast<VariableId>(i))});
  }
  view.buffs.reserve(unit.buffs.size());
  for (const BorneBuff& borne : unit.buffs)
    view.buffs.push_back(view_of(battle.instances[borne.instance], borne.instance));
  if (!battle.cards.all.empty()) show_cards(battle, view);
  return view;
}

UnitView outline_of(Battle& battle, UnitId id) {
  UnitView view{condition_of(battle, id)};
  view.row = battle.units[id].row;
  view.slot = battle.units[id].slot;
  return view;
}

UnitView view_of(Battle& battle, UnitId id) {
  const Section<Attribute>& attributes = battle.rules->attributes;
  const Unit& unit = battle.units[id];
  const std::size_t entries = attributes.size() + battle.rules->resources.size() + battle.rules->variables.size() +
                              unit.buffs.size() + unit.skills.size();
  battle.spend_work(work::of(entries, battle.entry_work) + work_of_quantities(battle, id));
  UnitView view = outline_of(battle, id);
  for (const CardView& card : view.cards) battle.spend_work(work::of(1 + card.fields.size(), battle.entry_work));
  view.attributes.reserve(attributes.size());
  for (std::size_t i = 0; i < attributes.size(); ++i) {
    view.attributes.push_back({attributes[i].id, attribute(battle, id, static_cast<AttributeId>(i))});
  }
  view.skills.reserve(unit.skills.size());
  for (const KnownSkill& known : unit.skills) {
    view.skills.push_back({known.skill->id, known.rank, known.cooldown, known.charges != KnownSkill::kUnlimited,
                           std::max(known.charges, 0)});
  }
  return view;
}

Slice show_unit(Battle& battle, UnitId id) {
  std::vector<UnitView>& views = battle.sink.views;
  views.push_back(view_of(battle, id));
  add_up(battle, [&](auto& statistics) { statistics.meet(battle, id); });
  return {static_cast<std::uint32_t>(views.size() - 1), static_cast<std::uint32_t>(views.size())};
}

IdVector<UnitId, std::string> unit_names(const Battle& battle) {
  IdVector<UnitId, std::string> names;
  names.reserve(battle.units.size());
  for (const Entrant& entrant : battle.setup->entrants) names.push_back(entrant.id);
  if (names.size() == battle.units.size()) return names;
  std::set<std::string> taken{names.begin(), names.end()};
  std::map<Symbol, int> counts;
  while (names.size() < battle.units.size()) {
    const Symbol kind = battle.units[names.next_id()].spec->id;
    std::string name = battle.rules->symbols.text(kind) + '#' + std::to_string(++counts[kind]);
    if (taken.insert(name).second) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace riposte
