#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "resolver/state/context.hpp"

namespace riposte {

/// Formulas that have been compiled again for one skill, `self` and `target`, with all that is fixed about those folded
/// in. They hold for the forks of one battle. Whatever no fork has been seen to change counts as fixed, and they are
/// dropped when something that they rely on does change.
class Specialisations {
 public:
  struct Key {
    const Formula* formula = nullptr;
    const Skill* skill = nullptr;
    /// Those of `self` and `target` that it reads.
    std::uint32_t units = 0;

    bool operator==(const Key&) const = default;
  };

  struct Entry {
    Key key;
    /// Null for a constant.
    const Instruction* program = nullptr;
    Fixed constant;
    std::int32_t runs = 0;
    bool is_ready = false;
  };

  /// Those that come later are never fixed.
  Specialisations(std::size_t units, std::size_t quantities);
  Specialisations(const Specialisations&) = delete;
  Specialisations& operator=(const Specialisations&) = delete;
  ~Specialisations() = default;

  static Key key_of(const Formula& formula, const Context& context) {
    const auto units = static_cast<std::uint32_t>(index_of(context.self()) | index_of(context.target()) << 16U);
    return {&formula, context.skill, units & formula.units_read};
  }

  /// Its entry, or else an empty one.
  Entry& find(const Key& key) {
    const std::uint64_t sum = address_of(key.formula) + address_of(key.skill) + (std::uint64_t{key.units} << 32U);
    for (std::size_t place = (sum * 0x9e3779b97f4a7c15U) >> 48U;; ++place) {
      Entry& entry = entries_[place & mask_];
      if (entry.key == key || entry.key.formula == nullptr) return entry;
    }
  }

  /// Counts a run whose entry was not ready, and says whether it is now worth a program of its own.
  bool is_due(const Key& key);
  void keep(const Key& key, std::vector<Instruction> program);

  /// Say whether it is fixed, and if so note that a program may rely on that. `place` is in `Caches::quantities`.
  bool rely_on_unit(UnitId unit) { return rely_on(units_, index_of(unit)); }
  bool rely_on_quantity(std::size_t place) { return rely_on(quantities_, place); }

  /// For a change of its form, its level or the values that it is given.
  void note_change_of_unit(UnitId unit) { note_change(units_, index_of(unit)); }
  void note_change_of_quantity(std::size_t place) { note_change(quantities_, place); }

 private:
  enum class Fact : std::uint8_t { kFixed, kReliedOn, kVaries };

  static std::uint64_t address_of(const void* thing) { return reinterpret_cast<std::uintptr_t>(thing); }
  static bool rely_on(std::vector<Fact>& facts, std::size_t place);
  void note_change(std::vector<Fact>& facts, std::size_t place) {
    if (place < facts.size() && std::exchange(facts[place], Fact::kVaries) == Fact::kReliedOn) drop_all();
  }
  void drop_all();
  void grow();

  std::vector<Fact> units_;
  std::vector<Fact> quantities_;
  /// A hash table, at most a quarter full.
  std::vector<Entry> entries_;
  std::size_t mask_;
  std::size_t entries_taken_ = 0;
  std::vector<std::pair<Key, std::vector<Instruction>>> programs_;
  std::size_t instructions_ = 0;
};

}  // namespace riposte
