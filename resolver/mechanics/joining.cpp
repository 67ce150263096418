#include "resolver/mechanics/joining.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/lines.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/passives.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

Holdings add_holdings(Battle& battle, const Entries<VariableId, Fixed>& variables) {
  const Ruleset& rules = *battle.rules;
  const Holdings holdings{static_cast<std::uint32_t>(battle.resources.size()),
                          static_cast<std::uint32_t>(battle.variables.size())};
  battle.resources.resize(battle.resources.size() + rules.resources.size());
  for (const Variable& variable : rules.variables)
    battle.variables.push_back(clamp(variable.start, variable.min, variable.max));
  for (const auto& [id, value] : variables) {
    battle.variables[holdings.variables + index_of(id)] =
        clamp(value, rules.variables[id].min, rules.variables[id].max);
  }
  return holdings;
}

void add_side(Battle& battle, Side side) {
  const SideSpec& spec = battle.setup->sides[index_of(side)];
  const Holdings holdings = battle.side(side).holdings = add_holdings(battle, spec.variables);
  for (std::size_t i = 0; i < battle.rules->resources.size(); ++i) {
    const Resource& resource = battle.rules->resources[i];
    if (!resource.shared) continue;
    const auto given =
        std::ranges::find(spec.resources, static_cast<ResourceId>(i), &std::pair<ResourceId, Amount>::first);
    const Fixed max = std::max(round(resource.max.constant), kZero);
    const Fixed start =
        given != spec.resources.end() ? given->second.value : round(resource.start.value_or(resource.max).constant);
    battle.resources[holdings.resources + i] = {clamp(start, kZero, max), max};
  }
}

/// About how many a unit starts with.
std::size_t count_first_buffs(const Battle& battle, const UnitSpec& spec) {
  return std::min<std::size_t>(battle.rules->battle.passives.size() + spec.passives.size() + spec.buffs.size(),
                               limits::kBuffsPerUnit);
}

void reserve_room(Battle& battle) {
  const std::size_t units = battle.setup->entrants.size();
  std::size_t buffs = 0;
  for (const Entrant& entrant : battle.setup->entrants) buffs += count_first_buffs(battle, entrant.spec);
  // With room for a few that come later, or the first of those would move them all.
  battle.instances.reserve(buffs + 4 * units);
  battle.units.reserve(units);
  battle.given_attributes.reserve(units * battle.rules->attributes.size());
  battle.queue.paces.reserve(units);
  battle.cache.quantity_count = battle.rules->vocabulary.quantity_count();
  battle.cache.quantities.reserve(units * battle.cache.quantity_count);
  battle.cache.everyone.reserve(units);
  battle.cache.present.reserve(units);
  battle.sink.views.reserve(units);
  for (SideState& side : battle.sides) {
    side.members.reserve(units);
    side.active.reserve(units);
  }
}

bool starts_dead(const UnitSpec& spec) { return spec.hp.is_zero; }

/// Whether those listed before a unit have filled its line.
bool is_line_full(const Battle& battle, std::span<const UnitId> ids, UnitId id) {
  const auto takes_room = [&](UnitId other) {
    const Unit& unit = battle.units[other];
    return other < id && unit.place == Place::kField && unit.row == battle.units[id].row && !starts_dead(*unit.spec);
  };
  return battle.rules->battle.lines && std::ranges::count_if(ids, takes_room) >= battle.rules->battle.lines->size;
}

bool takes_slot_in(const Unit& unit, std::int32_t row) {
  return (unit.place == Place::kField || unit.left_a_gap) && unit.row == row;
}

/// By slot, as far as one that is sure to be free.
std::vector<bool> slots_taken(const Battle& battle, Side side, std::int32_t row) {
  std::vector<bool> taken(battle.side(side).members.size() + 2);
  for (const UnitId id : battle.side(side).members) {
    const Unit& unit = battle.units[id];
    if (takes_slot_in(unit, row) && static_cast<std::size_t>(unit.slot) < taken.size()) taken[unit.slot] = true;
  }
  return taken;
}

/// For the units that a side or a wave starts with. Those who name a slot get it first.
void take_positions(Battle& battle, std::span<const UnitId> ids) {
  std::int32_t room = battle.rules->battle.field_size;
  for (const UnitId id : ids) {
    Unit& unit = battle.units[id];
    const auto is_in_its_slot = [&](UnitId other) {
      return battle.units[other].row == unit.row && battle.units[other].slot == unit.spec->slot;
    };
    if (unit.spec->starts_on_bench(room) || is_line_full(battle, ids, id)) {
      set_standing(battle, unit, unit.life, Place::kBench);
    } else if (unit.spec->slot != 0 && std::ranges::none_of(ids, is_in_its_slot)) {
      unit.slot = unit.spec->slot;
    }
  }
  std::vector<bool> taken;
  const Unit* last = nullptr;
  for (const UnitId id : ids) {
    Unit& unit = battle.units[id];
    if (unit.place != Place::kField || unit.slot != 0) continue;
    const bool goes_on = last != nullptr && last->row == unit.row;
    if (!goes_on) taken = slots_taken(battle, unit.side, unit.row);
    for (unit.slot = goes_on ? last->slot + 1 : 1; taken[unit.slot];) ++unit.slot;
    last = &unit;
  }
}

void lay_out_field(Battle& battle) {
  Field& field = battle.field;
  field.encounter = battle.setup->encounter();
  field.looks_ahead |= battle.rules->battle.order.preview;
  if (field.encounter == nullptr || !field.encounter->grid) return;
  field.grid = &*field.encounter->grid;
  field.occupants.assign(field.grid->walls.size(), UnitId::kNone);
  field.has_ground_buffs = std::ranges::any_of(
      field.grid->terrains, [](const Terrain* each) { return each != nullptr && each->buff != nullptr; });
}

/// Those who name a cell get it first.
void take_starting_cells(Battle& battle, UnitIds ids) {
  if (battle.field.grid == nullptr) return;
  for (const bool named : {true, false}) {
    for (const UnitId id : ids) {
      const Unit& unit = battle.units[id];
      if (unit.place == Place::kField && static_cast<bool>(unit.spec->at) == named) take_starting_cell(battle, id);
    }
  }
}

/// How many more units the field has cells for.
std::size_t free_cells(Battle& battle) {
  const Field& field = battle.field;
  if (field.grid == nullptr) return limits::kUnitsPerSide;
  battle.spend_work(work::of(field.occupants.size()));
  std::size_t count = 0;
  for (std::size_t i = 0; i < field.occupants.size(); ++i)
    count += field.grid->walls[i] == 0 && field.occupants[i] == UnitId::kNone ? 1 : 0;
  return count;
}

void place_entry(Battle& battle, const Context* context, UnitId id, const BuffEntry& entry) {
  const std::int32_t stacks = evaluate_whole(battle, entry.stacks, Context::of(id));
  place_buff(
      battle, context, *entry.buff, id,
      {.stacks =
           stacks == 1 ? 1 : std::min({stacks, max_stacks_of(battle, *entry.buff, id, id), entry.buff->stack_limit}),
       .values = entry.values,
       .duration = entry.duration.value_or(Duration{}),
       .shield = entry.shield ? std::optional{entry.shield->value} : std::nullopt});
}

UnitId add_unit(Battle& battle, const UnitSpec& spec, Side side, std::int32_t level, const Summoning& summoning = {},
                UnitId pet_of = UnitId::kNone) {
  const UnitId id = battle.units.next_id();
  Unit& unit =
      battle.units.emplace_back(Unit{{.spec = &spec,
                                      .form = &spec,
                                      .place = Place::kGone,
                                      .side = side,
                                      .pet_of = pet_of,
                                      .level = level,
                                      .row = spec.row,
                                      .respawns = summoning.owner == UnitId::kNone ? spec.respawn.times.value : 0,
                                      .holdings = add_holdings(battle, spec.variables),
                                      .summoning = summoning}});
  battle.cache.quantities.resize(battle.cache.quantities.size() + battle.cache.quantity_count);
  battle.given_attributes.resize(battle.given_attributes.size() + battle.rules->attributes.size());
  battle.cache.everyone.push_back(id);
  battle.queue.paces.emplace_back();
  if (spec.shows_intent) battle.field.has_intents = battle.field.looks_ahead = true;
  battle.cache.has_respawns |= unit.respawns > 0;
  battle.cache.counts_rounds |= summoning.left.rounds > 0;
  battle.side(side).members.push_back(id);
  set_standing(battle, unit, Life::kAlive, Place::kField);
  join_wide_buffs(battle, id);
  set_base_attributes(battle, id);
  return id;
}

/// Gives a new unit its skills, its passives and those of its starting buffs that lie on it alone.
void outfit_unit(Battle& battle, UnitId id) {
  const UnitSpec& spec = *battle.units[id].spec;
  // HP and resources are filled after each buff, so that the formulas of the next see them full.
  const auto give = [&](const std::vector<const Buff*>& buffs, Grantor grantor) {
    for (const Buff* buff : buffs) {
      give_passive(battle, nullptr, id, *buff, grantor);
      fill_gauges(battle, id);
    }
  };
  if (!spec.cards.empty()) deal_cards(battle, id);
  battle.units[id].skills.reserve(spec.skills.size());
  battle.units[id].buffs.reserve(count_first_buffs(battle, spec));
  give(spec.passives, {.form = true});
  for (const Equipped& worn : spec.equipment) give(worn.item->passives, {});
  give(battle.rules->battle.passives, {});
  for (const SkillEntry& entry : spec.skills) learn(battle, nullptr, id, entry, KnownSkill::Origin::kForm);
  for (const Equipped& worn : spec.equipment) {
    for (const SkillEntry& entry : worn.item->skills) learn(battle, nullptr, id, entry, KnownSkill::Origin::kOwn);
  }
  for (const BuffEntry& entry : spec.buffs) {
    fill_gauges(battle, id);
    if (!entry.buff->is_wide() && (!starts_dead(spec) || entry.buff->survives_death))
      place_entry(battle, nullptr, id, entry);
  }
}

void set_starting_gauges(Battle& battle, UnitId id) {
  const Section<Resource>& resources = battle.rules->resources;
  Unit& unit = battle.units[id];
  fill_gauges(battle, id);
  // All are worked out before any is set, so that each sees full HP and resources.
  std::vector<Fixed>& starts = battle.scratch.amounts;
  starts.clear();
  for (const Resource& resource : resources) {
    starts.push_back(resource.start ? evaluate_amount(battle, *resource.start, Context::of(id)) : Fixed::max());
  }
  const Formula* const given_hp = unit.spec->hp.formula.get();
  const Fixed hp = given_hp != nullptr ? evaluate_amount(battle, *given_hp, Context::of(id)) : kZero;
  if (unit.respawns > 0) unit.respawns = evaluate_whole(battle, unit.spec->respawn.times, Context::of(id));
  for (const auto& [resource, amount] : unit.spec->resources) starts[index_of(resource)] = amount.value;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    Gauge& gauge = battle.resources[unit.holdings.resources + i];
    gauge.value = std::min(starts[i], gauge.max);
  }
  if (given_hp != nullptr) unit.hp.value = clamp(hp, Fixed::from_bool(unit.alive()), unit.hp.max);
  ++battle.cache.unlogged_changes;
  clamp_gauges(battle, id);
}

/// Notes what an entrant's survivor will be measured against, and takes away the charges that it has spent before.
void take_stock(Battle& battle, UnitId id) {
  const Entrant& entrant = battle.setup->entrants[index_of(id)];
  Unit& unit = battle.units[id];
  for (const KnownSkill& known : unit.skills) {
    if (known.charges != KnownSkill::kUnlimited && !entrant.posted.empty()) battle.extras_of(id).stock.push_back(known);
  }
  battle.spend_work(work::of(entrant.charges_spent.size(), work::of_scan(unit.skills.size())));
  for (const auto& [skill, spent] : entrant.charges_spent) {
    KnownSkill* const known = find_skill(unit, skill->id);
    if (known != nullptr) known->charges -= std::clamp(known->charges, 0, spent);
    ++battle.cache.unlogged_changes;
  }
}

/// With a context they are logged.
void place_wide_buffs(Battle& battle, const Context* context, UnitId id, const std::vector<BuffEntry>& entries) {
  for (const BuffEntry& entry : entries) {
    if (entry.buff->is_wide()) place_entry(battle, context, id, entry);
  }
}

/// Raises a new unit's auras, and places those of its starting buffs that cover many.
void spread_buffs(Battle& battle, UnitId id) {
  raise_auras(battle, nullptr, id);
  place_wide_buffs(battle, nullptr, id, battle.units[id].spec->buffs);
}

/// Gives the context of what follows from it.
Context log_arrival(Battle& battle, Context context, EventType type, UnitId id) {
  const Slice shown = show_unit(battle, id);
  Event& event = begin_event(battle, type, context);
  event.target = id;
  event.names[Event::kWord] = battle.units[id].spec->id;
  event.details = shown;
  context.cause = publish(battle);
  if (battle.units[id].active()) log_position(battle, EventType::kEnter, context, id);
  return context;
}

}  // namespace

void add_sides(Battle& battle) {
  battle.holdings = add_holdings(battle, {});
  add_side(battle, Side::kParty);
  add_side(battle, Side::kEnemy);
  reserve_room(battle);
  for (const Entrant& entrant : battle.setup->entrants)
    add_unit(battle, entrant.spec, entrant.side, entrant.spec.level, {}, entrant.owner);
  for (const SideState& side : battle.sides) take_positions(battle, side.members);
  lay_out_field(battle);
  take_starting_cells(battle, battle.unit_ids());
  for (Unit& unit : battle.units) {
    if (starts_dead(*unit.spec)) set_standing(battle, unit, Life::kDead, unit.place);
  }
  if (battle.rules->battle.lines) {
    for (const Side side : {Side::kParty, Side::kEnemy}) close_lines_unlogged(battle, side);
  }
}

void outfit_sides(Battle& battle) {
  battle.spend_work(work::of(battle.units.size(), battle.rules->quantities_work));
  for (const UnitId id : battle.unit_ids()) fill_gauges(battle, id);
  for (const UnitId id : battle.unit_ids()) outfit_unit(battle, id);
  for (const UnitId id : battle.unit_ids()) spread_buffs(battle, id);
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    place_wide_buffs(battle, nullptr, battle.side(side).members.front(),
                     battle.setup->sides[index_of(side)].buffs.entries);
  }
  place_wide_buffs(battle, nullptr, UnitId{}, battle.rules->battle.buffs.entries);
  for (const UnitId id : battle.unit_ids()) find_footing(battle, id);
  settle_pending_skills(battle);
  for (const UnitId id : battle.unit_ids()) {
    if (battle.units[id].all_skills.has_limits) take_stock(battle, id);
  }
  for (const UnitId id : battle.unit_ids()) set_starting_gauges(battle, id);
  // One unit's maximum may follow another's HP.
  for (const UnitId id : battle.unit_ids()) clamp_gauges(battle, id);
}

bool has_room(Battle& battle) { return battle.field.grid == nullptr || nearest_free(battle, {}); }

void add_newcomer(Battle& battle, const Newcomer& newcomer) {
  const UnitId id = add_unit(battle, *newcomer.spec, newcomer.side, newcomer.level, newcomer.summoning);
  battle.units[id].row = newcomer.row;
  battle.units[id].slot = newcomer.slot;
  battle.spend_work(work_of_quantities(battle, id));
  add_to_base(battle, id, newcomer.bonuses);
  fill_gauges(battle, id);
  take_starting_cell(battle, id, newcomer.near);
}

std::size_t add_wave(Battle& battle, const Wave& wave) {
  const std::size_t first = battle.units.size();
  std::int32_t room = battle.rules->battle.field_size;
  std::size_t cells = free_cells(battle);
  for (const WaveUnit& unit : wave.units) {
    if (!unit.spec.starts_on_bench(room) && cells-- == 0) break;
    add_unit(battle, unit.spec, Side::kEnemy, unit.spec.level);
  }
  const std::size_t added = battle.units.size() - first;
  const UnitIds ids{.first = first, .count = battle.units.size()};
  take_positions(battle, std::span{battle.side(Side::kEnemy).members}.last(added));
  if (battle.rules->battle.lines) close_lines_unlogged(battle, Side::kEnemy);
  take_starting_cells(battle, ids);
  for (const UnitId id : ids) {
    battle.spend_work(work_of_quantities(battle, id));
    fill_gauges(battle, id);
  }
  return added;
}

void bring_on(Battle& battle, const Context& context, EventType type, UnitId first) {
  const UnitIds newcomers{.first = index_of(first), .count = battle.units.size()};
  const bool auras_wait = battle.revision().arrives_before_auras;
  for (const UnitId id : newcomers) outfit_unit(battle, id);
  const std::size_t older_wide_buffs = battle.wide_buffs.size();
  for (const UnitId id : newcomers) {
    if (!auras_wait) spread_buffs(battle, id);
  }
  const std::vector<BorneBuff> spread{battle.wide_buffs.begin() + static_cast<std::ptrdiff_t>(older_wide_buffs),
                                      battle.wide_buffs.end()};
  for (const UnitId id : newcomers) find_footing(battle, id);
  settle_pending_skills(battle);
  for (const UnitId id : newcomers) set_starting_gauges(battle, id);

  std::vector<Context> arrivals;
  const auto arrival_of = [&](UnitId id) -> Context& { return arrivals[index_of(id) - index_of(first)]; };
  // Others' maxima wait for the events of the buffs that have moved them.
  as_one_change(battle, [&] {
    for (const UnitId id : newcomers) arrivals.push_back(log_arrival(battle, context, type, id));
    for (const auto& [buff, instance] : spread) {
      Context own = arrival_of(battle.instances[instance].bearer);
      own.source = battle.instances[instance].bearer;
      log_buff_added(battle, own, instance);
    }
  });
  for (const UnitId id : newcomers) {
    shuffle_starting_piles(battle, arrival_of(id).cause, id);
    if (auras_wait) raise_auras(battle, &arrival_of(id), id);
    if (battle.units[id].active()) cross_zones(battle, arrival_of(id), id, {});
    arrival_of(id).source = id;
    if (auras_wait) place_wide_buffs(battle, &arrival_of(id), id, battle.units[id].spec->buffs);
  }
}

std::int32_t free_slot(const Battle& battle, Side side, std::int32_t row, std::int32_t wanted) {
  const auto holds_wanted = [&](UnitId id) {
    return takes_slot_in(battle.units[id], row) && battle.units[id].slot == wanted;
  };
  if (wanted != 0 && std::ranges::none_of(battle.side(side).members, holds_wanted)) return wanted;
  const std::vector<bool> taken = slots_taken(battle, side, row);
  return static_cast<std::int32_t>(std::find(taken.begin() + 1, taken.end(), false) - taken.begin());
}

}  // namespace riposte
