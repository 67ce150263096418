#include "resolver/mechanics/zones.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

void count_look_at_zones(Battle& battle) { battle.spend_work(work::of(battle.field.zones.size(), work::kAction)); }

bool bears_on(const Battle& battle, const Zone& zone, UnitId id, GridCell cell) {
  return is_in_pool(battle, zone.caster, zone.affects, id) && zone.covers(cell);
}

Event& begin_zone_event(Battle& battle, EventType type, const Context& context, const Zone& zone) {
  Event& event = begin_event(battle, type, context);
  event.source = zone.caster;
  event.names[Event::kBuff] = zone.buff->id;
  event.numbers[Event::kInstance] = Fixed::from_whole(zone.number);
  return event;
}

std::vector<const Buff*>& run_out_on(Battle& battle, UnitId id) {
  std::vector<const Buff*>& run_out = battle.extras_of(id).run_out;
  battle.spend_work(std::ssize(run_out));
  return run_out;
}

bool ground_gives(Battle& battle, const Buff& buff, UnitId id) {
  const Unit& unit = battle.units[id];
  count_look_at_zones(battle);
  if (terrain_buff_under(battle, id) == &buff) return true;
  return unit.active() && std::ranges::any_of(battle.field.zones, [&](const Zone& zone) {
           return !zone.trap && zone.buff == &buff && bears_on(battle, zone, id, unit.at);
         });
}

void give_ground_buff(Battle& battle, const Context& outer, const Buff& buff, UnitId caster, UnitId id) {
  std::erase(run_out_on(battle, id), &buff);
  Context context = Context::of(caster, outer.cause);
  context[Who::kTarget] = id;
  context.depth = outer.depth;
  add_buff(battle, context, buff, {.pointer = buff.pointer});
}

void give_zone_buff(Battle& battle, const Context& context, const Zone& zone, UnitId id) {
  give_ground_buff(battle, context, *zone.buff, zone.caster, id);
}

/// Whether it neither bears the buff, nor has had it run its course.
bool has_lost(Battle& battle, UnitId id, const Buff& buff) {
  return find_instance(battle.units[id].buffs, buff.id) == InstanceId::kNone &&
         std::ranges::count(run_out_on(battle, id), &buff) == 0;
}

/// It stays while the unit stands in another zone, or on terrain, that gives it.
void take_zone_buff(Battle& battle, const Context& context, const Buff& buff, UnitId id) {
  battle.spend_work(work::of_scan(battle.units[id].size));
  if (!ground_gives(battle, buff, id))
    remove_buffs(battle, context, id, word("left_zone"),
                 [&](const Instance& held) { return held.buff == &buff && !held.passive; });
}

/// Gives the zone, and makes its removal the context's cause.
Zone remove_zone(Battle& battle, Context& context, std::size_t place, Symbol reason) {
  std::vector<Zone>& zones = battle.field.zones;
  Zone zone = std::move(zones[place]);
  zones.erase(zones.begin() + static_cast<std::ptrdiff_t>(place));
  begin_zone_event(battle, EventType::kZoneRemoved, context, zone).names[Event::kWord] = reason;
  context.cause = publish(battle);
  return zone;
}

void swap_terrain_buffs(Battle& battle, const Context& context, UnitId id) {
  const Buff* const buff = terrain_buff_under(battle, id);
  const Buff* const old = std::exchange(battle.extras_of(id).terrain_buff, buff);
  if (old != nullptr && old != buff) take_zone_buff(battle, context, *old, id);
  if (buff == nullptr) return;
  battle.spend_work(work::of_scan(battle.units[id].size));
  if (find_instance(battle.units[id].buffs, buff->id) == InstanceId::kNone)
    give_ground_buff(battle, context, *buff, id, id);
}

void swap_zone_buffs(Battle& battle, const Context& context, UnitId id, GridCell from) {
  const std::vector<Zone>& zones = battle.field.zones;
  const GridCell to = battle.units[id].active() ? battle.units[id].at : GridCell{};
  for (std::size_t i = 0; i < zones.size(); ++i) {
    const bool was_in = bears_on(battle, zones[i], id, from);
    const bool is_in = bears_on(battle, zones[i], id, to);
    if (zones[i].trap && is_in) {
      Context after = context;
      const Zone trap = remove_zone(battle, after, i--, word("sprung"));
      give_zone_buff(battle, after, trap, id);
    } else if (is_in && !was_in) {
      give_zone_buff(battle, context, zones[i], id);
    } else if (was_in && !is_in && !zones[i].trap) {
      take_zone_buff(battle, context, *zones[i].buff, id);
    }
  }
}

}  // namespace

void place_zone(Battle& battle, const Context& context, Zone zone, Symbol pointer) {
  Field& field = battle.field;
  if (zone.cells.empty()) return;
  if (field.zones.size() >= limits::kZones) return warn(battle, word("zone_limit"), pointer);
  battle.spend_work(work::of(zone.cells.size(), work::kEntry));
  for (const GridCell cell : zone.cells) zone.index.push_back(cell.packed());
  std::ranges::sort(zone.index);
  field.has_ground_buffs = true;
  zone.number = ++field.zones_placed;
  const Zone& placed = field.zones.emplace_back(std::move(zone));
  Event& event = begin_zone_event(battle, EventType::kZoneAdded, context, placed);
  event.numbers[Event::kTrap] = Fixed::from_bool(placed.trap);
  event.numbers[Event::kTurns] = Fixed::from_whole(placed.rounds);
  for (const GridCell cell : placed.cells) add_detail(battle, event, {.amount = cell.packed()});
  Context after = context;
  after.cause = publish(battle);
  for (const GridCell cell : placed.cells) {
    const UnitId id = field.occupant(cell);
    if (!placed.trap && id != UnitId::kNone && is_in_pool(battle, placed.caster, placed.affects, id))
      give_zone_buff(battle, after, placed, id);
  }
}

bool is_trapped(Battle& battle, UnitId id, GridCell cell) {
  count_look_at_zones(battle);
  return std::ranges::any_of(battle.field.zones,
                             [&](const Zone& zone) { return zone.trap && bears_on(battle, zone, id, cell); });
}

[[gnu::noinline]] void swap_ground_buffs(Battle& battle, const Context& context, UnitId id, GridCell from) {
  count_look_at_zones(battle);
  as_one_change(battle, [&] {
    swap_terrain_buffs(battle, context, id);
    swap_zone_buffs(battle, context, id, from);
  });
}

void give_terrain_buffs(Battle& battle) {
  as_one_change(battle, [&] {
    for (const UnitId id : battle.unit_ids()) swap_terrain_buffs(battle, {}, id);
  });
}

const Buff* terrain_buff_under(const Battle& battle, UnitId id) {
  const Terrain* terrain = battle.units[id].active() ? battle.field.terrain_at(battle.units[id].at) : nullptr;
  return terrain != nullptr ? terrain->buff : nullptr;
}

void note_run_out(Battle& battle, UnitId id, const Buff& buff) {
  if (!battle.revision().zones_give_once && ground_gives(battle, buff, id)) run_out_on(battle, id).push_back(&buff);
}

void renew_zone_buffs(Battle& battle, const Context& context, UnitId id) {
  if (battle.revision().zones_give_once) return;
  count_look_at_zones(battle);
  const Unit& unit = battle.units[id];
  if (const Buff* buff = terrain_buff_under(battle, id); buff != nullptr && has_lost(battle, id, *buff))
    give_ground_buff(battle, context, *buff, id, id);
  for (const Zone& zone : battle.field.zones) {
    if (!zone.trap && bears_on(battle, zone, id, unit.at) && has_lost(battle, id, *zone.buff))
      give_zone_buff(battle, context, zone, id);
  }
}

void count_down_zones(Battle& battle, const Context& context) {
  std::vector<Zone>& zones = battle.field.zones;
  for (std::size_t i = 0; i < zones.size(); ++i) {
    if (zones[i].rounds == 0 || --zones[i].rounds > 0) continue;
    Context after = context;
    const Zone ended = remove_zone(battle, after, i--, word("expired"));
    for (const GridCell cell : ended.cells) {
      const UnitId id = battle.field.occupant(cell);
      if (!ended.trap && id != UnitId::kNone && is_in_pool(battle, ended.caster, ended.affects, id))
        take_zone_buff(battle, after, *ended.buff, id);
    }
  }
}

}  // namespace riposte
