#include "resolver/mechanics/roster.hpp"

#include <cassert>

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/forms.hpp"
#include "resolver/mechanics/lines.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/passives.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

/// In order of id. One that stands up while it is dying is there already.
void add_to_list(PodVector<UnitId>& list, UnitId id) {
  std::size_t place = list.size();
  while (place > 0 && list[place - 1] > id) --place;
  if (place == 0 || list[place - 1] != id) list.insert(place, id);
}

/// It must be there.
void take_off_list(PodVector<UnitId>& list, UnitId id) {
  UnitId* place = list.end() - 1;
  for (UnitId moving = *place; moving != id;) moving = std::exchange(*--place, moving);
  list.pop_back();
}

[[gnu::noinline]] void drop_plans(UnitExtras& extras) {
  if (extras.casting.stage != CastInProgress::Stage::kNone) extras.casting = {};
  if (extras.intent.stage != Intent::Stage::kNone) extras.intent = {};
}

/// All stop dying before any loses a buff, so that none of them hears of it.
[[gnu::noinline]] void bury_the_dying(Battle& battle) {
  PodVector<UnitId>& dying = battle.dying;
  if (rarely(dying.size() > 1))
    std::ranges::sort(dying, {}, [&](UnitId id) { return std::pair{battle.units[id].side, id}; });
  PodVector<UnitId>& buried = battle.stack.picks;
  for (const UnitId id : dying) {
    if (rarely(battle.units[id].life != Life::kDying)) continue;
    battle.units[id].life = Life::kDead;
    if (battle.units[id].place == Place::kField) take_off_list(battle.cache.present, id);
    buried.push_back(id);
  }
  dying.clear();
  battle.cache.objectives_work.reset();
  for (const UnitId id : buried) {
    const Unit& unit = battle.units[id];
    if (has_passing_buffs(unit) || rarely(unit.form != unit.spec)) lose_to_death(battle, id, {});
  }
  buried.clear();
}

/// An owner is older than its summons, so one pass reaches the summons of summons too.
[[gnu::noinline]] void dismiss_summons(Battle& battle) {
  for (std::size_t i = battle.setup->entrants.size(); i < battle.units.size(); ++i) {
    const auto id = static_cast<UnitId>(i);
    const Unit& unit = battle.units[id];
    if (unit.place == Place::kGone || !unit.summoned()) continue;
    const Unit& owner = battle.units[unit.summoning.owner];
    if (!unit.alive()) {
      leave(battle, {.cause = unit.death}, id, Place::kGone, word("death"));
    } else if (unit.summoning.bound && !owner.active()) {
      leave(battle, {.cause = owner.departure}, id, Place::kGone, word("dismissed"));
    }
  }
}

[[gnu::noinline]] void close_both_lines(Battle& battle) {
  for (const Side side : {Side::kParty, Side::kEnemy}) close_lines(battle, side);
}

[[gnu::noinline]] void end_what_lost_its_source(Battle& battle) {
  as_one_change(battle, [&] { end_sourceless_buffs(battle); });
}

[[gnu::noinline]] void log_leave(Battle& battle, const Context& context, UnitId id, Symbol reason) {
  Event& event = begin_event(battle, EventType::kLeave, context);
  event.source = id;
  event.names[Event::kWord] = reason;
  publish(battle);
}

[[gnu::noinline]] void leave_buffs_behind(Battle& battle, Context context, UnitId id) {
  context.cause = battle.units[id].departure;
  cross_zones(battle, context, id, battle.units[id].at);
  remove_passing_buffs(battle, context, id, word("left_field"), [](const Instance& held) {
    return held.buff->ends_on_leave && !held.passive && !held.buff->is_wide();
  });
}

}  // namespace

bool keeps_side_alive(const BattleRules& rules, const Unit& unit) {
  if (unit.is_pet())
    return rules.pets_keep_side_alive && unit.place == Place::kField && (unit.alive() || unit.respawns > 0);
  if (unit.will_respawn()) return true;
  const bool can_enter = unit.place == Place::kBench && rules.replace != BattleRules::Replace::kNever;
  return unit.alive() && (unit.place == Place::kField || can_enter) &&
         (!unit.summoned() || rules.summons_keep_side_alive);
}

[[gnu::noinline]] void set_standing(Battle& battle, Unit& unit, Life life, Place place) {
  const auto id = static_cast<UnitId>(&unit - battle.units.data());
  SideState& side = battle.side(unit.side);
  const bool was_active = unit.active();
  const bool was_present = unit.place == Place::kField && unit.life != Life::kDead;
  const bool is_active = place == Place::kField && life == Life::kAlive;
  const bool is_present = place == Place::kField && life != Life::kDead;
  unit.life = life;
  unit.place = place;
  side.fighters -= int{unit.is_fighter};
  unit.is_fighter = keeps_side_alive(battle.rules->battle, unit);
  side.fighters += int{unit.is_fighter};
  side.may_have_gaps = true;
  battle.stack.note_roster_change();
  battle.cache.objectives_work.reset();
  battle.cache.knows_order = false;
  battle.cache.has_bench |= place == Place::kBench;
  ++battle.cache.unlogged_changes;

  const auto follow = [&](PodVector<UnitId>& list, bool belonged, bool belongs) {
    if (belongs != belonged) belongs ? add_to_list(list, id) : take_off_list(list, id);
  };
  follow(side.active, was_active, is_active);
  follow(battle.cache.present, was_present, is_present);
  if (is_present) battle.cache.listens_to_others.add(unit.listens.to_others);
  if (life == Life::kDying) battle.dying.push_back(id);
  if (is_active) return battle.queue.paces[id].catch_up(battle.round);
  battle.vacate(id);
  if (rarely(battle.field.extras.holds(id))) drop_plans(battle.field.extras[id]);
}

void log_position(Battle& battle, EventType type, const Context& context, UnitId id) {
  if (!leave_out(battle, type, type == EventType::kEnter ? id : context.source, id)) {
    Event& event = begin_event(battle, type, context);
    (type == EventType::kEnter ? event.source : event.target) = id;
    event.numbers[Event::kRow] = Fixed::from_whole(battle.units[id].row);
    event.numbers[Event::kSlot] = Fixed::from_whole(battle.units[id].slot);
    publish(battle);
  }
  settle_caps(battle, battle.next_seq - 1);
}

void enter(Battle& battle, const Context& context, UnitId id, std::int32_t row, std::int32_t slot) {
  Unit& unit = battle.units[id];
  if (rarely(battle.rules->battle.lines)) slot = make_way(battle, context, unit.side, row, slot);
  set_standing(battle, unit, unit.life, Place::kField);
  unit.row = row;
  unit.slot = slot;
  log_position(battle, EventType::kEnter, context, id);
  if (rarely(!battle.auras.empty())) raise_auras(battle, &context, id);
  cross_zones(battle, context, id, {});
}

void leave(Battle& battle, const Context& context, UnitId id, Place place, Symbol reason) {
  Unit& unit = battle.units[id];
  unit.fled = reason == word("fled");
  unit.left_a_gap = unit.place == Place::kField && unit.fled && unit.owner() == UnitId::kNone;
  set_standing(battle, unit, unit.life, place);
  Pace& pace = battle.queue.paces[id];
  pace.empty_gauge();
  pace.declared = nullptr;
  pace.declared_by = nullptr;
  unit.departure = battle.next_seq;
  if (!leave_out(battle, EventType::kLeave, id)) log_leave(battle, context, id, reason);
  settle_caps(battle, unit.departure);
  if (rarely(battle.field.has_ground_buffs) || has_passing_buffs(unit)) leave_buffs_behind(battle, context, id);
}

void swap_in(Battle& battle, const Context& context, UnitId outgoing, UnitId incoming, Symbol reason) {
  assert(battle.units[incoming].is(Among::kBench) && battle.units[incoming].side == battle.units[outgoing].side);
  Unit& old = battle.units[outgoing];
  as_one_change(battle, [&] {
    if (usually(old.place == Place::kField)) leave(battle, context, outgoing, Place::kBench, reason);
    old.left_a_gap = false;
    if (claim_cell(battle, context, incoming, old.at)) enter(battle, context, incoming, old.row, old.slot);
  });
}

bool is_free_reserve(const Battle& battle, UnitId id) {
  return is_reserve(battle.units[id]) && std::ranges::none_of(battle.questions.open, [&](const Question& question) {
           return question.kind == Question::Kind::kReplace && std::ranges::count(question.answer.targets, id) > 0;
         });
}

UnitId first_on_bench(const Battle& battle, Side side) {
  for (const UnitId id : battle.side(side).members) {
    if (is_free_reserve(battle, id)) return id;
  }
  return UnitId::kNone;
}

void reposition(Battle& battle, const Context& context, std::int32_t row, std::int32_t slot) {
  Unit& unit = battle.units[context.target()];
  if (unit.place != Place::kField || (unit.row == row && unit.slot == slot)) return;
  const auto& members = battle.side(unit.side).members;
  const auto displaced = std::ranges::find_if(members, [&](UnitId id) {
    const Unit& other = battle.units[id];
    return (other.place == Place::kField || other.left_a_gap) && other.row == row && other.slot == slot;
  });
  if (displaced != members.end()) {
    battle.units[*displaced].row = unit.row;
    battle.units[*displaced].slot = unit.slot;
  }
  unit.row = row;
  unit.slot = slot;
  log_position(battle, EventType::kReposition, context, context.target());
  if (displaced != members.end()) log_position(battle, EventType::kReposition, context, *displaced);
}

[[gnu::noinline]] void lose_to_death(Battle& battle, UnitId id, Context context) {
  assert(battle.units[id].life == Life::kDead);
  const Unit& unit = battle.units[id];
  context.cause = unit.death;
  remove_passing_buffs(battle, context, id, word("death"), [](const Instance& held) {
    return !held.passive && !held.buff->survives_death && !held.buff->is_wide();
  });
  if (unit.form == unit.spec || unit.form_survives_death) return;
  context.source = context[Who::kTarget] = id;
  transform(battle, context, nullptr);
}

void settle_roster(Battle& battle) {
  assert(battle.stack.frames.empty() && battle.stack.waiting.empty());
  battle.spend_work(battle.work_of_all_units());
  battle.stack.roster_changed = false;
  if (!battle.dying.empty()) bury_the_dying(battle);
  if (rarely(battle.summons > 0)) dismiss_summons(battle);
  if (rarely(battle.rules->battle.lines)) close_both_lines(battle);
  if (rarely(!battle.auras.empty()) || rarely(battle.rules->has_bound_buffs)) end_what_lost_its_source(battle);
}

}  // namespace riposte
