#pragma once

#include <array>
#include <cstdint>

#include "resolver/core/ids.hpp"

namespace riposte {

/// A set of the values of an enum that ends in `kCount`. Unlike a `std::bitset`, it can be a constant.
template <class Enum>
class EnumSet {
 public:
  constexpr bool contains(Enum value) const { return (words_[word_of(value)] & bit_of(value)) != 0; }
  constexpr void add(Enum value) { words_[word_of(value)] |= bit_of(value); }
  constexpr void remove(Enum value) { words_[word_of(value)] &= ~bit_of(value); }
  constexpr EnumSet& operator|=(const EnumSet& other) {
    for (std::size_t i = 0; i < kWordCount; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  constexpr bool operator==(const EnumSet&) const = default;

 private:
  static constexpr std::size_t kWordCount = (index_of(Enum::kCount) + 63) / 64;

  static constexpr std::size_t word_of(Enum value) { return kWordCount == 1 ? 0 : index_of(value) / 64; }
  static constexpr std::uint64_t bit_of(Enum value) { return std::uint64_t{1} << (index_of(value) % 64); }

  std::array<std::uint64_t, kWordCount> words_{};
};

}  // namespace riposte
