#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "resolver/state/context.hpp"

namespace riposte {

/// Formulas that have been compiled again for one skill, and later for one `self` and `target`, with all that is fixed
/// about those folded in. They hold for the forks of one battle. Whatever no fork has been seen to change counts as
/// fixed, and they are dropped when something that they rely on does change.
class Specialisations {
 public:
  struct Key {
    /// The address of the formula, and one more where a damage type's stages follow it.
    std::uintptr_t site = 0;
    const Skill* skill = nullptr;
    /// Those of `self` and `target` that it reads.
    std::uint32_t units = 0;
    [[gnu::always_inline]] bool operator==(const Key& other) const {
      return usually(site == other.site) && usually(skill == other.skill) && usually(units == other.units);
    }
  };
  /// Two fill a cache line.
  struct alignas(32) Entry {
    enum class Kind : std::uint8_t { kNone, kProgram, kConstant };

    [[no_unique_address]] Key key;
    Kind kind = Kind::kNone;
    std::uint8_t runs = 0;
    union {
      const Instruction* program = nullptr;
      /// In millionths.
      std::int64_t constant;
    };
  };

  /// Those that come later are never fixed.
  Specialisations(std::size_t units, std::size_t quantities);
  Specialisations(const Specialisations&) = delete;
  Specialisations& operator=(const Specialisations&) = delete;
  ~Specialisations() = default;

  /// Until this, a program serves every `self` and `target`.
  void tell_units_apart();

  /// `stages` may be null.
  Key key_of(const Formula& formula, const Formula* stages, const Context& context) const {
    const std::uint32_t mask = units_told_apart_ & (formula.units_read | (stages != nullptr ? stages->units_read : 0));
    // Each id is masked by itself. One load of both would stall, since the target has mostly just been stored.
    const std::size_t units = (index_of(context.self()) & mask) | (index_of(context.target()) & mask >> 16U) << 16U;
    return {address_of(&formula) + (stages != nullptr ? 1 : 0), context.skill, static_cast<std::uint32_t>(units)};
  }

  /// Where its entry most likely is.
  Entry& first_place_of(const Key& key) { return entries_[hash_of(key) & mask_]; }

  /// Its entry, or else an empty one.
  Entry& find(const Key& key) {
    for (std::size_t place = hash_of(key);; ++place) {
      Entry& entry = entries_[place & mask_];
      if (entry.key == key || entry.key.site == 0) return entry;
    }
  }

  /// Gives the key's entry if that has a program, or is now worth one. Otherwise null.
  Entry* count_run(const Key& key);
  void keep(const Key& key, std::vector<Instruction> program);

  /// Say whether it is fixed, and if so note that a program may rely on that. `place` is in `Caches::quantities`.
  bool rely_on_unit(UnitId unit) { return units_told_apart_ != 0 && rely_on(units_, index_of(unit)); }
  bool rely_on_quantity(std::size_t place) { return rely_on(quantities_, place); }

  /// For a change of its form, its level or the values that it is given.
  void note_change_of_unit(UnitId unit) { note_change(units_, index_of(unit)); }
  void note_change_of_quantity(std::size_t place) { note_change(quantities_, place); }

 private:
  enum class Fact : std::uint8_t { kFixed, kReliedOn, kVaries };

  static std::uintptr_t address_of(const void* thing) { return reinterpret_cast<std::uintptr_t>(thing); }
  static std::size_t hash_of(const Key& key) {
    return (key.site + address_of(key.skill) + (std::uint64_t{key.units} << 32U)) * 0x9e3779b97f4a7c15U >> 48U;
  }
  static bool rely_on(std::vector<Fact>& facts, std::size_t place);
  void note_change(std::vector<Fact>& facts, std::size_t place) {
    if (place < facts.size() && std::exchange(facts[place], Fact::kVaries) == Fact::kReliedOn) drop_all();
  }
  void drop_all();
  void grow();

  /// A mask for `Key::units`.
  std::uint32_t units_told_apart_ = 0;
  std::vector<Fact> units_;
  std::vector<Fact> quantities_;
  /// A hash table, a sixteenth full until it may grow no more, and then at most a quarter.
  std::vector<Entry> entries_;
  std::size_t mask_;
  std::size_t entries_taken_ = 0;
  std::vector<std::pair<Key, std::vector<Instruction>>> programs_;
  std::size_t instructions_ = 0;
};

}  // namespace riposte
