#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/core/ids.hpp"

namespace riposte {

/// The words that the engine itself logs. They are the first symbols of every ruleset.
// clang-format off
inline constexpr auto kWords = std::to_array<std::string_view>({
    "", "party", "enemy", "draw", "defeat", "round_limit", "work_limit", "stunned", "silenced", "no_usable_skill", "dead",
    "no_target", "cooldown", "cost", "condition", "expired", "used_up", "removed", "replaced", "death", "base", "turns",
    "rounds", "uses", "overflow", "division_by_zero", "negative_root", "bad_exponent", "hit_limit", "stack_limit",
    "buff_limit", "summon_limit", "extra_turn_limit", "forbidden", "charges", "forgotten", "absent", "cancelled",
    "switched", "fled", "dismissed", "source_lost", "left_field", "stolen", "skill_lost", "transformed", "team",
    "enemies", "all", "surrender", "timeout", "objective", "recovering", "waiting", "walk", "push", "pull", "teleport",
    "place", "unit", "wall", "left_zone", "sprung", "wave_end", "homing", "straight", "piercing", "hit", "spent", "no_room",
    "zone_limit", "projectile_limit", "invalid_claim", "no_input", "act_limit", "card_limit", "cast_limit", "terrain",
});
// clang-format on

/// The symbol of one of `kWords`. Any other text fails to compile.
consteval Symbol word(std::string_view text) {
  std::size_t index = 0;
  while (kWords.at(index) != text) ++index;
  return static_cast<Symbol>(index);
}

/// Interns text. A request's symbols extend those of its ruleset, which stay untouched.
class Symbols {
 public:
  Symbols();
  static Symbols extending(const Symbols& parent) { return Symbols{&parent}; }

  Symbol intern(std::string_view text);
  const std::string& text(Symbol symbol) const;
  std::size_t size() const { return first_ + table_->size(); }
  /// The text of this table's own symbols, without its parent's.
  std::shared_ptr<const std::vector<std::string>> own_table() const { return table_; }

 private:
  explicit Symbols(const Symbols* parent) : parent_(parent), first_(parent->size()) {}

  const Symbols* parent_ = nullptr;
  std::size_t first_ = 0;
  std::shared_ptr<std::vector<std::string>> table_ = std::make_shared<std::vector<std::string>>();
  std::map<std::string, Symbol, std::less<>> by_text_;
};

/// The names declared in one section of a ruleset, each with its place.
class NameTable {
 public:
  NameTable() = default;
  NameTable(const NameTable&) = delete;
  NameTable& operator=(const NameTable&) = delete;
  NameTable(NameTable&&) = default;
  NameTable& operator=(NameTable&&) = default;
  ~NameTable() = default;

  /// Gives the name's place, new or old.
  std::size_t add(std::string_view name);
  std::optional<std::size_t> find(std::string_view name) const;
  std::span<const std::string_view> names() const { return names_; }
  std::size_t size() const { return names_.size(); }

 private:
  std::map<std::string, std::size_t, std::less<>> places_;
  /// Views of the keys of `places_`.
  std::vector<std::string_view> names_;
};

using Tags = std::vector<Symbol>;

inline bool contains(std::span<const Symbol> symbols, Symbol wanted) {
  for (const Symbol symbol : symbols) {
    if (symbol == wanted) return true;
  }
  return false;
}

}  // namespace riposte
