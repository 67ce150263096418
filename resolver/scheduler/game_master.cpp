#include "resolver/scheduler/game_master.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/views.hpp"

namespace riposte::game_master {
namespace {

Context on(UnitId id) {
  Context context = Context::of(id);
  context[Who::kTarget] = id;
  return context;
}

Seq log_adjustment(Battle& battle, UnitId id) {
  ++battle.cache.unlogged_changes;
  const Slice shown = show_unit(battle, id);
  Event& event = begin_event(battle, EventType::kAdjusted, 0);
  event.target = id;
  event.details = shown;
  const Seq seq = publish(battle);
  battle.caps_may_have_moved = true;
  settle_caps(battle, seq);
  return seq;
}

}  // namespace

void set_hp(Battle& battle, UnitId id, Fixed hp) {
  Unit& unit = battle.units[id];
  if (!unit.alive()) {
    if (hp > kZero) revive(battle, on(id), hp);
    return;
  }
  unit.hp.value = clamp(round(hp), kZero, unit.hp.max);
  Context context = on(id);
  context.cause = log_adjustment(battle, id);
  if (!unit.hp.value) die(battle, context);
}

void set_level(Battle& battle, UnitId id, std::int32_t level) {
  battle.units[id].level = level;
  set_base_attributes(battle, id);
  log_adjustment(battle, id);
}

void add_buff(Battle& battle, UnitId id, const Buff& buff, std::int32_t stacks) {
  riposte::add_buff(battle, on(id), buff,
                    {.stacks = buff.reapply == Reapply::kStack ? stacks : 1, .pointer = buff.pointer});
}

void remove_buff(Battle& battle, UnitId id, const Buff& buff) {
  remove_buffs(battle, on(id), id, word("removed"), [&](const Instance& held) { return held.buff == &buff; });
}

}  // namespace riposte::game_master
