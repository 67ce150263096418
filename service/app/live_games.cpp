#include "service/app/live_games.hpp"

#include "resolver/api/game.hpp"

namespace riposte {
namespace {

std::size_t bytes_of_rules(const CompiledRuleset& rules) {
  // A guess at how much larger the compiled form is than its text.
  constexpr std::size_t kGrowth = 16;
  return rules.text.size() * kGrowth;
}

}  // namespace

LiveGames::Lease::Lease(LiveGames& games, std::string_view id, std::size_t most_bytes)
    : games_(games), most_bytes_(most_bytes) {
  {
    const std::lock_guard lock{games_.mutex_};
    std::list<Slot>& slots = games_.newest_first_;
    if (const auto found = games_.by_id_.find(id); found != games_.by_id_.end()) {
      slots.splice(slots.begin(), slots, found->second);
    } else {
      slots.emplace_front().id = id;
      games_.by_id_.emplace(slots.front().id, slots.begin());
    }
    slot_ = slots.begin();
    ++slot_->leases;
  }
  slot_->in_use.lock();
}

LiveGames::Lease::~Lease() {
  const std::lock_guard lock{games_.mutex_};
  games_.recount(*slot_);
  slot_->in_use.unlock();
  if (--slot_->leases == 0 && !slot_->game) games_.evict(slot_);
  std::list<Slot>& slots = games_.newest_first_;
  for (auto oldest = slots.end(); games_.bytes_ > most_bytes_ && oldest != slots.begin();) {
    --oldest;
    if (oldest->leases == 0) oldest = games_.evict(oldest);
  }
}

void LiveGames::Lease::keep(Game game, std::shared_ptr<const CompiledRuleset> rules, std::int64_t edits) {
  slot_->edits = edits;
  slot_->game = std::make_shared<Game>(std::move(game));
  slot_->rules = std::move(rules);
}

void LiveGames::Lease::drop() {
  slot_->game.reset();
  slot_->rules.reset();
}

void LiveGames::recount(Slot& slot) {
  bytes_ -= slot.counted_bytes;
  slot.counted_bytes = slot.game ? slot.game->footprint() : 0;
  bytes_ += slot.counted_bytes;
  if (slot.rules == slot.counted_rules) return;
  if (slot.rules && games_by_rules_[slot.rules.get()]++ == 0) bytes_ += bytes_of_rules(*slot.rules);
  if (slot.counted_rules && --games_by_rules_[slot.counted_rules.get()] == 0) {
    bytes_ -= bytes_of_rules(*slot.counted_rules);
    games_by_rules_.erase(slot.counted_rules.get());
  }
  slot.counted_rules = slot.rules;
}

std::list<LiveGames::Slot>::iterator LiveGames::evict(std::list<Slot>::iterator slot) {
  slot->game.reset();
  slot->rules.reset();
  recount(*slot);
  by_id_.erase(slot->id);
  return newest_first_.erase(slot);
}

}  // namespace riposte
