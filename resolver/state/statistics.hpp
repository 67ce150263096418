#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/core/ids.hpp"

namespace riposte {
struct BattleState;
}

// Sums over many runs of one battle. All are integers, so the order in which runs are added never shows.
namespace riposte::simulation {

/// What a unit brought about, in all or through one skill or buff. Amounts are in millionths, as in `Fixed`.
struct Effects {
  Int128 damage = 0;
  Int128 healing = 0;
  std::int64_t kills = 0;

  void add(const Effects& other) {
    damage += other.damage;
    healing += other.healing;
    kills += other.kills;
  }
  bool empty() const { return damage == 0 && healing == 0 && kills == 0; }
};

struct SkillTotals {
  Effects effects;
  std::int64_t casts = 0;
  std::int64_t misses = 0;

  void add(const SkillTotals& other);
  bool empty() const { return casts == 0 && misses == 0 && effects.empty(); }
};

struct BuffTotals {
  /// With the unit as the source. The counts below have it as the bearer.
  Effects effects;
  std::int64_t applied = 0;
  std::int64_t triggers = 0;
  /// Turns, anyone's, that began with the buff on the unit.
  std::int64_t turns = 0;
  /// Its instances on the unit just now. It is 0 between runs.
  std::int32_t held = 0;

  void add(const BuffTotals& other);
  bool empty() const { return applied == 0 && triggers == 0 && turns == 0 && effects.empty(); }
};

/// One entrant, or all of a side's summons of one template.
struct UnitTotals {
  Side side = Side::kParty;
  Symbol template_id = Symbol::kNone;
  std::int64_t appearances = 0;
  std::int64_t deaths = 0;
  std::int64_t revivals = 0;
  Int128 damage_taken = 0;
  /// While runs are being added up, it lacks those of its skills and buffs.
  Effects effects;
  std::map<Symbol, SkillTotals> skills;
  std::map<Symbol, BuffTotals> buffs;

  void add(const UnitTotals& other);
};

/// Adds up runs of one setup as they are played, so that nobody need write their events and read them back.
/// Once warm, it allocates nothing.
class Statistics {
 public:
  Statistics() = default;
  Statistics(const Statistics&) = delete;
  Statistics& operator=(const Statistics&) = delete;
  ~Statistics() = default;

  /// Meets all the units that the battle has so far.
  void begin_run(const BattleState& battle);
  void end_run(const BattleState& battle);
  /// Call whenever the log shows a whole unit, which is how it and its first buffs become known.
  void meet(const BattleState& battle, UnitId id);

  void count_turn() { ++turns_; }
  UnitTotals& unit(UnitId id) { return by_unit_[id]->totals; }
  SkillTotals& skill(UnitId id, Symbol name) { return by_unit_[id]->skills.find(name, unit(id).skills); }
  BuffTotals& buff(UnitId id, Symbol name) { return by_unit_[id]->buffs.find(name, unit(id).buffs); }

  /// A stretch of uptime is the count of turns at its end less that at its start.
  void hold(BuffTotals& buff, InstanceId instance) {
    if (!holders_.holds(instance)) holders_.resize(2 * index_of(instance));
    if (holders_[instance] != nullptr) return;
    holders_[instance] = &buff;
    if (buff.held++ == 0) buff.turns -= turns_;
  }
  void release(InstanceId instance) {
    if (holders_.holds(instance)) let_go(holders_[instance]);
  }

  std::int64_t turns() const { return turns_; }
  /// The entrants, and then summons in the order met.
  std::vector<UnitTotals> units() const;

 private:
  /// Spares most searches of a map.
  template <class Item>
  class Shortcuts {
   public:
    Item& find(Symbol name, std::map<Symbol, Item>& items) {
      auto& [known, item] = recent_[index_of(name) % recent_.size()];
      return usually(known == name) ? *item : search(name, items);
    }

   private:
    [[gnu::noinline]] Item& search(Symbol name, std::map<Symbol, Item>& items) {
      return *(recent_[index_of(name) % recent_.size()] = {name, &items[name]}).second;
    }

    std::array<std::pair<Symbol, Item*>, 32> recent_{};
  };

  struct Row {
    UnitTotals totals;
    Shortcuts<SkillTotals> skills;
    Shortcuts<BuffTotals> buffs;
  };

  void let_go(BuffTotals*& holder) const {
    if (holder == nullptr) return;
    if (--holder->held == 0) holder->turns += turns_;
    holder = nullptr;
  }
  Row& row_for(const BattleState& battle, UnitId id);

  std::int64_t turns_ = 0;
  std::deque<Row> rows_;
  std::map<std::pair<Side, Symbol>, Row*> summons_;
  /// For the run under way.
  IdVector<UnitId, Row*> by_unit_;
  IdVector<InstanceId, BuffTotals*> holders_;
};

}  // namespace riposte::simulation
