#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "resolver/core/fixed.hpp"

namespace riposte {

/// SplitMix64 (Steele, Lea and Flood): advances `state` and returns the next word.
constexpr std::uint64_t split_mix(std::uint64_t& state) {
  std::uint64_t z = state += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

/// A word as a number from 0 to `count` - 1.
constexpr std::int64_t scale_word(std::uint64_t word, std::int64_t count) {
  return static_cast<std::int64_t>(high_word_of_product(word, static_cast<std::uint64_t>(count)));
}

/// Stands in for the generator, so that a test can supply the dice. It is asked only where `Dice` would draw a word.
class DiceSource {
 public:
  virtual ~DiceSource() = default;
  virtual std::uint64_t next() = 0;

  /// Comes before each roll below, with how many came before it. That falls when the engine takes back a look ahead.
  virtual void seek(std::uint64_t /*rolls*/) {}
  /// Comes for each weight above 0 before the `below` of their sum, which then matters only by whose share it falls in.
  virtual void weigh(std::int64_t /*weight*/) {}
  virtual std::int64_t below(std::int64_t count) { return scale_word(next(), count); }
  virtual std::int64_t offset_from(std::int64_t /*least*/, std::int64_t count) { return scale_word(next(), count); }
  virtual bool chance(Fixed probability) { return scale_word(next(), Fixed::kScale) < probability.micros; }
};

/// xoshiro256** 1.0 (Blackman and Vigna), seeded by SplitMix64. The generator and both mappings are frozen.
class Dice {
 public:
  using State = std::array<std::uint64_t, 4>;

  constexpr explicit Dice(std::uint64_t seed = 0) {
    for (std::uint64_t& word : state_) word = split_mix(seed);
  }
  constexpr explicit Dice(const State& state) : state_(state) {}
  constexpr explicit Dice(DiceSource& source) : source_(&source) {}

  [[gnu::always_inline]] bool has_source() const { return rarely(source_ != nullptr); }

  std::uint64_t next() {
    if (has_source()) return source_->next();
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(b * 5, 7) * 9;
    const std::uint64_t shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  /// From 0 to `count` - 1. Draws one word, or none when there is no choice.
  std::int64_t below(std::int64_t count) {
    if (count <= 1) return 0;
    if (has_source()) return seek().below(count);
    return scale_word(next(), count);
  }

  /// The same, where `total` is the sum of so many weights.
  std::int64_t below_weights(std::int64_t total, std::size_t count, const auto& weight_at) {
    if (has_source()) {
      for (std::size_t i = 0; i < count; ++i) {
        if (weight_at(i) > kZero) source_->weigh(weight_at(i).micros);
      }
    }
    return below(total);
  }

  /// The same, for a roll of the `count` whole numbers from `least`.
  std::int64_t offset_from(std::int64_t least, std::int64_t count) {
    if (count <= 1) return 0;
    if (has_source()) return seek().offset_from(least, count);
    return scale_word(next(), count);
  }

  bool chance(Fixed probability) {
    if (probability <= kZero || probability >= kOne) return probability >= kOne;
    if (has_source()) return seek().chance(probability);
    return scale_word(next(), Fixed::kScale) < probability.micros;
  }

  /// Draws so many of the items to the front, in the order drawn.
  void shuffle(auto& items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      std::swap(items[i], items[i + below(static_cast<std::int64_t>(items.size() - i))]);
  }

 private:
  /// With a source, the state only counts its rolls.
  DiceSource& seek() {
    source_->seek(state_[0]++);
    return *source_;
  }

  State state_{};
  DiceSource* source_ = nullptr;
};

/// One of `count` places, each with a chance in proportion to its weight. Nothing when no weight is above 0.
std::optional<std::size_t> draw_by_weight(Dice& dice, std::size_t count, const auto& weight_at) {
  std::uint64_t total = 0;
  std::size_t weighty = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t weight = weight_at(i).micros;
    if (weight <= 0) continue;
    total = std::min<std::uint64_t>(total + weight, Fixed::kMaxMicros);
    ++weighty;
  }
  std::int64_t roll = weighty > 1 ? dice.below_weights(static_cast<std::int64_t>(total), count, weight_at) : 0;
  for (std::size_t i = 0; i < count; ++i) {
    roll -= std::max(weight_at(i), kZero).micros;
    if (roll < 0) return i;
  }
  return std::nullopt;
}

}  // namespace riposte
