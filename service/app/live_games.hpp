#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace riposte {

class Game;
struct CompiledRuleset;

/// The games of the unfinished battles used most recently, so that a command need not play its battle again from the
/// start. It is also what makes the calls on one battle take turns.
class LiveGames {
  struct Slot {
    std::string id;
    std::mutex in_use;
    std::shared_ptr<Game> game;
    std::shared_ptr<const CompiledRuleset> rules;
    std::int64_t edits = 0;
    /// The rest belong to the cache's own lock.
    int leases = 0;
    std::size_t counted_bytes = 0;
    std::shared_ptr<const CompiledRuleset> counted_rules;
  };

 public:
  /// The sole use of one battle's place in the cache. When it ends, the cache shrinks to `most_bytes`.
  class Lease {
   public:
    Lease(LiveGames& games, std::string_view id, std::size_t most_bytes);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    /// Null when it is not in the cache.
    Game* game() const { return slot_->game.get(); }
    /// How often the battle's input had been rewritten when the game was made from it.
    std::int64_t edits() const { return slot_->edits; }
    void keep(Game game, std::shared_ptr<const CompiledRuleset> rules, std::int64_t edits = 0);
    void drop();

   private:
    LiveGames& games_;
    std::size_t most_bytes_;
    std::list<Slot>::iterator slot_;
  };

 private:
  void recount(Slot& slot);
  std::list<Slot>::iterator evict(std::list<Slot>::iterator slot);

  std::mutex mutex_;
  std::list<Slot> newest_first_;
  std::unordered_map<std::string_view, std::list<Slot>::iterator> by_id_;
  /// A game keeps its rules alive, so they count too, once however many share them.
  std::unordered_map<const CompiledRuleset*, std::size_t> games_by_rules_;
  std::size_t bytes_ = 0;
};

}  // namespace riposte
