#include "resolver/scheduler/rerun.hpp"

#include <utility>

#include "resolver/scheduler/queue.hpp"

namespace riposte {
namespace {

/// By then, about as much has been lost as compiling for each pair of units will cost.
constexpr std::int64_t kRunsBeforeTellingUnitsApart = 512;

struct Tripwire final : DiceSource {
  bool tripped = false;

  std::uint64_t next() override {
    tripped = true;
    return 0;
  }
};

}  // namespace

Rerunner::Rerunner(const Setup& setup, Player player) : player_(std::move(player)) {
  Tripwire dice;
  battle_ = new_battle(setup, Dice{dice});
  if (dice.tripped) return;
  battle_.sink.views.clear();
  start_ = battle_;
  battle_.specialisations = &specialisations_.emplace(battle_.units.size(), battle_.cache.quantities.size());
}

Battle& Rerunner::run(const Dice& dice) {
  if (start_) {
    battle_.fork_from(*start_);
    battle_.dice = dice;
    if (++runs_ == kRunsBeforeTellingUnitsApart) specialisations_->tell_units_apart();
  } else {
    battle_ = new_battle(*battle_.setup, dice);
  }
  battle_.sink.keeps_all = battle_.rules->ledger.reads_whole_log;
  battle_.sink.statistics = &statistics_;
  statistics_.begin_run(battle_);
  player_ ? player_(battle_) : riposte::run(battle_);
  statistics_.end_run(battle_);
  return battle_;
}

}  // namespace riposte
