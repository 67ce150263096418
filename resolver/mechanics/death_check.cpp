#include "resolver/mechanics/death_check.hpp"

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

bool is_mortally_wounded(const Unit& unit) { return unit.alive() && !unit.hp.value; }

void list_the_doomed(Battle& battle) {
  const std::optional<Formula>& order = battle.rules->battle.death_check->order;
  auto& ranked = battle.scratch.ranked;
  battle.spend_work(work::of(battle.units.size()));
  ranked.clear();
  for (const UnitId id : battle.unit_ids()) {
    if (is_mortally_wounded(battle.units[id]))
      ranked.emplace_back(order ? -evaluate(battle, *order, Context::of(id)) : as_operand(id), id);
  }
  battle.spend_work(work::of_sort(ranked.size(), ranked.size()));
  sort_ranked(battle);
  for (std::size_t i = ranked.size(); i-- > 0;) battle.stack.death_check.doomed.push_back(ranked[i].second);
}

/// Its death is logged as if it had followed the hit at once.
void succumb(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  if (!is_mortally_wounded(unit)) return;
  const Event& hit = battle.event(unit.mortal_event);
  Context context{.source = hit.source,
                  .skill = battle.rules->skill_named[hit.skill()],
                  .buff = hit.buff(),
                  .cause = unit.mortal_hit,
                  .depth = hit.depth,
                  .tags = hit.tags};
  context[Who::kTarget] = id;
  die(battle, context);
}

void take_the_doomed(Battle& battle) {
  PodVector<UnitId>& doomed = battle.stack.death_check.doomed;
  as_one_change(battle, [&] {
    do {
      succumb(battle, doomed.back());
      doomed.pop_back();
    } while (!doomed.empty() && !battle.rules->battle.death_check->one_by_one);
  });
}

void stop_waiting(Stack& stack, PodVector<Reaction>& late) {
  for (const Reaction& reaction : late) stack.deferred.push_back(reaction);
  stack.idle &= late.empty();
  late.clear();
}

}  // namespace

void continue_death_check(Battle& battle) {
  DeathCheck& check = battle.stack.death_check;
  if (!check.doomed.empty()) {
    take_the_doomed(battle);
  } else if (check.is_in_pass) {
    check.is_in_pass = false;
    stop_waiting(battle.stack, check.after_pass);
  } else if (check.has_wounded || !check.after_pass.empty()) {
    check.is_in_pass = true;
    if (std::exchange(check.has_wounded, false)) list_the_doomed(battle);
  } else {
    check.is_due = false;
    stop_waiting(battle.stack, check.after_check);
  }
}

}  // namespace riposte
