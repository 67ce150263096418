#include "resolver/scheduler/rerun.hpp"

#include "resolver/scheduler/queue.hpp"

namespace riposte {
namespace {

struct Tripwire final : DiceSource {
  bool tripped = false;

  std::uint64_t next() override {
    tripped = true;
    return 0;
  }
};

}  // namespace

Rerunner::Rerunner(const Setup& setup) {
  Tripwire dice;
  battle_ = new_battle(setup, Dice{dice});
  if (dice.tripped) return;
  prepared_ = battle_;
  prepared_->sink.views.clear();
}

Battle& Rerunner::run(const Dice& dice) {
  if (prepared_) {
    std::vector<UnitView> views = std::move(battle_.sink.views);
    views.resize(prepared_->units.size());
    battle_.fork_from(*prepared_);
    battle_.sink.views = std::move(views);
    battle_.dice = dice;
  } else {
    battle_ = new_battle(*battle_.setup, dice);
  }
  if (!battle_.rules->ledger.reads_seq) {
    battle_.sink.unwanted =
        mask_of(EventType::kRoundStart, EventType::kDeclare, EventType::kTurnEnd, EventType::kRoundEnd);
  }
  riposte::run(battle_);
  return battle_;
}

}  // namespace riposte
