#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace riposte {

enum class UnitId : std::uint16_t { kNone = 0xFFFF };
enum class AttributeId : std::uint16_t { kMaxHp, kSpeed, kNone = 0xFFFF };
/// `kHp` is only for a skill's cost.
enum class ResourceId : std::uint16_t { kHp = 0xFFFE, kNone = 0xFFFF };
enum class VariableId : std::uint16_t { kNone = 0xFFFF };
enum class PileId : std::uint8_t { kNone = 0xFF };
/// One of the names in skills' `fields`.
enum class FieldId : std::uint16_t { kNone = 0xFFFF };
/// From 1, in order of creation.
enum class CardId : std::uint16_t { kNone = 0 };
/// One application of a buff. Never reused within a battle, so a waiting reaction can't meet a stranger.
enum class InstanceId : std::uint32_t { kNone = 0 };
/// Interned text. Equal text gives equal symbols, whatever it names.
enum class Symbol : std::uint32_t { kNone = 0 };

/// Where a unit is, alive or not.
enum class Place : std::uint8_t { kField, kBench, kGone };

enum class Side : std::uint8_t { kParty, kEnemy };
constexpr Side opposite(Side side) { return static_cast<Side>(static_cast<unsigned>(side) ^ 1U); }
inline constexpr auto kSideNames = std::to_array<std::string_view>({"party", "enemy"});
constexpr std::string_view name_of(Side side) { return kSideNames[static_cast<std::size_t>(side)]; }

template <class Id>
  requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

/// A vector that only its own kind of id can index.
template <class Id, class Item>
class IdVector : public std::vector<Item> {
 public:
  using std::vector<Item>::vector;
  Item& operator[](Id id) { return std::vector<Item>::operator[](index_of(id)); }
  const Item& operator[](Id id) const { return std::vector<Item>::operator[](index_of(id)); }
  /// In bytes, which spares a division.
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer
  bool holds(Id id) const { return index_of(id) * sizeof(Item) < std::span{*this}.size_bytes(); }
  Id next_id() const { return static_cast<Id>(this->size()); }
};

/// A run of items in a vector that may grow.
struct Slice {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  constexpr std::uint32_t size() const { return end - begin; }
  constexpr bool empty() const { return begin == end; }
};

}  // namespace riposte
