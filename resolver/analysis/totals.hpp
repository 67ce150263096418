#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/core/ids.hpp"

// Sums over many runs of one battle. All are integers, so the order in which runs are added never shows.
namespace riposte::simulation {

enum Outcome : std::uint8_t { kParty, kEnemy, kDraw };

/// What a unit brought about, in all or through one skill or buff. Amounts are in millionths, as in `Fixed`.
struct Effects {
  Int128 damage = 0;
  Int128 healing = 0;
  std::int64_t kills = 0;

  void add(const Effects& other);
};

struct SkillTotals {
  Effects effects;
  std::int64_t casts = 0;
  std::int64_t misses = 0;

  void add(const SkillTotals& other);
  bool empty() const;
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
  bool empty() const;
};

/// Numbers the skills or buffs in the order met, since a battle uses few of a large ruleset's.
class Columns {
 public:
  explicit Columns(std::size_t symbol_count) : by_symbol_(symbol_count, kUnmet) {}

  std::uint32_t of(Symbol symbol) {
    std::uint32_t& column = by_symbol_[index_of(symbol)];
    if (column == kUnmet) [[unlikely]] {
      column = symbols_.size();
      symbols_.push_back(symbol);
    }
    return column;
  }
  Symbol symbol(std::size_t column) const { return symbols_[column]; }

 private:
  static constexpr std::uint32_t kUnmet = std::numeric_limits<std::uint32_t>::max();

  std::vector<std::uint32_t> by_symbol_;
  std::vector<Symbol> symbols_;
};

template <class Item>
[[gnu::noinline]] void grow_to(std::vector<Item>& items, std::size_t size) {
  items.resize(size);
}

template <class Item>
Item& at_or_new(std::vector<Item>& items, std::size_t index) {
  // In bytes, which spares a division.
  if (index * sizeof(Item) >= std::span{items}.size_bytes()) [[unlikely]] {
    grow_to(items, index + 1);
  }
  return items[index];
}

/// One entrant, or all of a side's summons of one template.
struct UnitTotals {
  Side side = Side::kParty;
  Symbol template_id = Symbol::kNone;
  std::int64_t appearances = 0;
  std::int64_t deaths = 0;
  std::int64_t revivals = 0;
  Int128 damage_taken = 0;
  Effects effects;
  /// By column.
  std::vector<SkillTotals> skills;
  std::vector<BuffTotals> buffs;
};

/// The runs that had one length and one outcome.
struct Ending {
  std::int64_t count = 0;
  std::int64_t first_run = std::numeric_limits<std::int64_t>::max();
};

/// One of the rules' named results.
struct ResultTotals {
  static constexpr std::size_t kMostValues = 16;

  std::string_view name;
  std::int64_t runs = 0;
  Int128 sum = 0;
  Fixed least = Fixed::max();
  Fixed most = -Fixed::max();
  /// The runs that had each value. It stops growing at one more than `kMostValues`, and then means nothing.
  std::map<Fixed, std::int64_t> by_value;

  void add(Fixed value);
  void add(const ResultTotals& other);
};

struct Totals {
  Totals(std::size_t entrant_count, std::size_t symbol_count)
      : entrants(entrant_count), units(entrant_count), skill_columns(symbol_count), buff_columns(symbol_count) {}

  std::int64_t runs = 0;
  std::int64_t turns = 0;
  std::array<std::int64_t, 3> outcomes{};
  /// By number of rounds, then by outcome.
  std::vector<std::array<Ending, 3>> endings;
  /// The first `entrants` of `units` are those of the request, and the rest are summons in the order met.
  std::size_t entrants;
  std::vector<UnitTotals> units;
  /// In order of name.
  std::vector<ResultTotals> results;
  Columns skill_columns;
  Columns buff_columns;

  /// The place in `units` of these summons.
  std::size_t summons_of(Side side, Symbol template_id);
  /// Adds other runs of the same battle.
  void add(const Totals& other);
};

}  // namespace riposte::simulation
