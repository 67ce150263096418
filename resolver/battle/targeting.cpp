#include "resolver/battle/targeting.hpp"

#include <tuple>

#include "resolver/battle/evaluate.hpp"

namespace riposte {
namespace {

void draw_lots(Dice& dice, std::span<UnitId> units, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(units[i], units[i + dice.below(static_cast<std::int64_t>(units.size() - i))]);
  }
}

void rank(Battle& battle, const Selector& selector, Context context, std::span<UnitId> units) {
  battle.ranked.clear();
  for (const UnitId unit : units) {
    context[Who::kTarget] = unit;
    const Fixed key =
        selector.lowest ? evaluate(battle, *selector.lowest, context) : -evaluate(battle, *selector.highest, context);
    battle.ranked.emplace_back(key, unit);
  }
  sort_ranked(battle);
  for (std::size_t i = 0; i < units.size(); ++i) units[i] = battle.ranked[i].second;
}

}  // namespace

Slice gather(Battle& battle, const Selector& selector, const Context& context, std::int32_t most) {
  if (selector.kind == Selector::Kind::kUnit) return battle.stack.pick(context[selector.who]);
  std::vector<UnitId>& picks = battle.stack.picks;
  const std::size_t begin = picks.size();
  const UnitId self = context.self();
  Context candidate = context;
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    if (selector.pool != Pool::kAll && (side == battle.units[self].side) == (selector.pool == Pool::kEnemies)) continue;
    for (const UnitId unit : battle.members[index_of(side)]) {
      if (battle.units[unit].alive() == selector.dead || !is_in_pool(battle, self, selector.pool, unit)) continue;
      battle.spend_work();
      candidate[Who::kTarget] = unit;
      if (selector.where && !holds(battle, *selector.where, candidate)) continue;
      picks.push_back(unit);
      if (--most == 0) return battle.stack.picks_from(begin);
    }
  }
  return battle.stack.picks_from(begin);
}

Slice narrow(Battle& battle, const Selector& selector, const Context& context, Slice candidates) {
  const std::span units = std::span{battle.stack.picks}.subspan(candidates.begin);
  const std::size_t count = std::min<std::size_t>(selector.count.value, units.size());
  if (selector.random) {
    draw_lots(battle.dice, units, count);
  } else if (selector.ranks()) {
    rank(battle, selector, context, units);
  }
  battle.stack.picks.resize(candidates.begin + count);
  return battle.stack.picks_from(candidates.begin);
}

void sort_ranked(Battle& battle) {
  std::ranges::sort(battle.ranked, {}, [&](const auto& entry) {
    return std::tuple{entry.first, battle.units[entry.second].side, entry.second};
  });
}

}  // namespace riposte
