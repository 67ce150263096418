#include "resolver/api/battle_result.hpp"

#include "resolver/log/credit.hpp"
#include "resolver/log/digest.hpp"
#include "resolver/mechanics/rewards.hpp"
#include "resolver/mechanics/views.hpp"

namespace riposte {
namespace {

void tally(std::span<const Event> events, const Revision& revision, std::vector<UnitResult>& units) {
  const auto of = [&](UnitId unit) -> Tally& { return units[index_of(unit)].tally; };
  const auto side_of = [&](UnitId unit) { return units[index_of(unit)].state.side; };
  for (const Event& event : events) {
    const Credit credit = credit_for(event, revision, side_of);
    if (event.type == EventType::kDamage) of(event.target).damage_taken += event.amount();
    if (credit == Credit{}) continue;
    Tally& source = of(event.source);
    source.damage_dealt += credit.damage;
    source.healing_done += credit.healing;
    source.kills += credit.kills;
  }
}

}  // namespace

void update_result(Battle& battle, Result& result, std::size_t first_new) {
  result.engine = battle.revision().number;
  result.outcome = battle.setup->symbols.text(battle.outcome);
  result.reason = battle.setup->symbols.text(battle.reason);
  result.rounds = battle.round;
  result.units.resize(battle.units.size());
  for (const UnitId id : battle.unit_ids()) result.units[index_of(id)].state = condition_of(battle, id);
  if (battle.over() && result.spoils.empty()) result.spoils = spoils_of(battle);
  tally(std::span{battle.sink.events}.subspan(first_new), battle.revision(), result.units);
}

Result take_result(Battle&& battle) {
  const Setup& setup = *battle.setup;
  Result result;
  update_result(battle, result, 0);
  result.log.unit_ids = unit_names(battle);
  result.log.events = std::move(battle.sink.events);
  result.log.details = std::move(battle.sink.details);
  result.log.views = std::move(battle.sink.views);
  result.log.names = names_of(setup);
  result.digest = digest_of(result.log);
  return result;
}

}  // namespace riposte
