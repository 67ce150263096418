#include "resolver/scheduler/invariants.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "resolver/mechanics/roster.hpp"

namespace riposte {
namespace {

bool is_within_bounds(const Gauge& gauge) { return gauge.value >= kZero && gauge.value <= gauge.max; }

std::string_view broken_by_buffs(const Battle& battle, const Unit& unit) {
  if (std::ranges::adjacent_find(unit.buffs, std::greater_equal{}, &BorneBuff::instance) != unit.buffs.end())
    return "a unit's buffs are oldest first";
  UnitFacts sum{.size = unit.all_skills.size};
  for (const auto& [buff, id] : unit.buffs) {
    const Instance& held = battle.instances[id];
    if (held.gone || held.muted || held.buff != buff) return "a unit bears only instances that are in force";
    if (held.stacks < 1 || held.shield < kZero) return "an instance has a stack, and no shield below 0";
    if (held.left.rounds > 0 && !battle.cache.counts_rounds) return "every duration is counted down";
    sum.states = sum.states | buff->states;
    sum.listens.add(buff->listeners);
    if (buff->shield) ++sum.shields;
    sum.size += buff->size;
    sum.modifier_work += buff->modifier_work;
  }
  const auto lasts = [&](const BorneBuff& borne) {
    const Instance& held = battle.instances[borne.instance];
    return held.passive && held.left == Duration{} && !held.buff->shield;
  };
  if (!std::ranges::all_of(std::span{unit.buffs}.first(unit.lasting_buffs), lasts))
    return "a unit's lasting buffs are passives that can't run out";
  const auto sums = [](const UnitFacts& of) {
    return std::tie(of.states, of.listens, of.shields, of.size, of.modifier_work);
  };
  if (sums(sum) != sums(unit)) return "a unit's states, listeners and size are the sums over its buffs";
  const auto covers = [](const ListenerMask& all, ListenerMask part) {
    part.add(all);
    return part == all;
  };
  const Caches& cache = battle.cache;
  const bool is_known = covers(cache.listens, sum.listens.as_source) && covers(cache.listens, sum.listens.as_target) &&
                        (!unit.active() || covers(cache.listens_to_others, sum.listens.to_others));
  return is_known ? "" : "the battle listens for all that a unit does";
}

std::string_view broken_by_unit(const Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  if (unit.life == Life::kDying) return "nobody is dying between steps";
  if (!is_within_bounds(unit.hp) || unit.alive() != (unit.hp.value > kZero))
    return "a unit is alive while it has HP, which is within its maximum";
  if (unit.overkill) return "nobody has overkill between steps";
  if (battle.field.grid != nullptr && unit.active() && battle.field.occupant(unit.at) != id)
    return "a unit on the field takes up its cell";
  return broken_by_buffs(battle, unit);
}

std::string_view broken_by_lines(const Battle& battle) {
  std::map<std::pair<Side, std::int32_t>, std::vector<std::int32_t>> lines;
  for (const Unit& unit : battle.units) {
    if (unit.active()) lines[{unit.side, unit.row}].push_back(unit.slot);
  }
  for (auto& [line, slots] : lines) {
    std::ranges::sort(slots);
    if (slots.front() != 1 || slots.back() != std::ssize(slots) || std::ranges::adjacent_find(slots) != slots.end())
      return "a line has one unit in each slot, from the first";
  }
  return "";
}

std::string_view broken_by_piles(const Battle& battle) {
  const Cards& cards = battle.cards;
  const Section<Pile>& kinds = battle.rules->piles;
  std::vector<bool> is_laid(cards.all.size() + 1);
  for (std::size_t i = 0; i < cards.piles.size(); ++i) {
    const std::pair place{static_cast<UnitId>(i / kinds.size()), static_cast<PileId>(i % kinds.size())};
    if (std::ssize(cards.piles[i]) > kinds[place.second].size) return "a pile is within its size";
    for (const CardId id : cards.piles[i]) {
      if (is_laid[index_of(id)] || std::pair{cards[id].holder, cards[id].pile} != place)
        return "a pile has only its own cards, each once";
      is_laid[index_of(id)] = true;
    }
  }
  const auto in_no_pile = std::ranges::count(cards.all, PileId::kNone, &Card::pile);
  return in_no_pile + std::ranges::count(is_laid, true) == std::ssize(cards.all) ? "" : "a card lies in its pile";
}

std::string_view broken_by_lists(const Battle& battle) {
  std::array<SideState, 2> sides;
  PodVector<UnitId> present;
  std::uint64_t size = 0;
  for (const UnitId id : battle.unit_ids()) {
    const Unit& unit = battle.units[id];
    SideState& side = sides[index_of(unit.side)];
    side.members.push_back(id);
    size += unit.size;
    side.fighters += int{keeps_side_alive(battle.rules->battle, unit)};
    if (!unit.active()) continue;
    side.active.push_back(id);
    present.push_back(id);
  }
  const auto lists = [](const SideState& side) { return std::tie(side.members, side.active, side.fighters); };
  if (!std::ranges::equal(sides, battle.sides, {}, lists, lists) || present != battle.cache.present ||
      size != battle.total_size)
    return "the sides' lists and counts follow from their units";
  const auto occupied = std::ranges::count_if(battle.field.occupants, [](UnitId id) { return id != UnitId::kNone; });
  return battle.field.grid == nullptr || occupied == std::ssize(present) ? "" : "only the living take up cells";
}

}  // namespace

std::string_view broken_invariant(const Battle& battle) {
  // Setting up leaves the roster to be settled by the first step.
  if (battle.reason == word("work_limit") || battle.queue.next == Queue::Step::kBattleStart) return "";
  const Stack& stack = battle.stack;
  if (const std::string_view broken = broken_by_piles(battle); !broken.empty()) return broken;
  // It has stopped in the middle of a step.
  if (stack.asking.inputs != nullptr) return "";
  if (!stack.idle || !stack.frames.empty() || !stack.waiting.empty() || !stack.immediate.empty() ||
      !stack.deferred.empty() || stack.death_check.is_due)
    return "the stack is empty between steps";
  if (battle.cards.in_play.card != CardId::kNone) return "no card is being played between steps";
  if (battle.sink.keeps_all && battle.next_seq != battle.sink.first + battle.sink.events.size())
    return "the sink ends with the last event";
  if (!std::ranges::all_of(battle.resources, is_within_bounds)) return "a resource is within its maximum";
  for (const UnitId id : battle.unit_ids()) {
    if (const std::string_view broken = broken_by_unit(battle, id); !broken.empty()) return broken;
  }
  if (const std::string_view broken = battle.rules->battle.lines ? broken_by_lines(battle) : ""; !broken.empty())
    return broken;
  return broken_by_lists(battle);
}

}  // namespace riposte
