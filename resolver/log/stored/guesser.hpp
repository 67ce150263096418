#pragma once

#include <bit>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/log/stored/range_coder.hpp"

namespace riposte::codec {

/// A hash of what is known about a value before it comes.
struct Clue {
  std::uint64_t hash = 0;

  [[gnu::always_inline]] constexpr Clue operator()(auto... facts) const {
    std::uint64_t mixed = hash;
    ((mixed = (std::rotl(mixed, 23) + static_cast<std::uint64_t>(facts) + 1) * 0x9e3779b97f4a7c15U), ...);
    return {mixed};
  }
};

/// Codes numbers by guessing that each is what came last after the same clue. A right guess costs a fraction of a bit.
/// `topic` says what kind of value it is. As with the coder, each method returns what was written or read.
template <class Coder>
class Guesser {
 public:
  static constexpr unsigned kTreeBits = 6;

  explicit Guesser(Coder& coder) : coder_(coder) {}

  [[gnu::always_inline]] bool flag(bool value, Clue topic) { return bit(value, place_of(topic)); }

  /// The low `bits` of a value, up to `kTreeBits`, each with odds of its own for the bits before it.
  [[gnu::noinline]] std::uint64_t tree(std::uint64_t value, unsigned bits, Clue topic) {
    const std::size_t root = place_of(topic);
    std::uint64_t node = 1;
    for (unsigned i = bits; i-- > 0;) node = node << 1U | std::uint64_t{bit((value >> i & 1U) != 0, root + node)};
    return node - (std::uint64_t{1} << bits);
  }

  /// Up to 63 bits: its length, which is learnt, and then the bits as they are.
  [[gnu::noinline]] std::uint64_t spell(std::uint64_t value, Clue topic) {
    const auto width = static_cast<unsigned>(std::bit_width(value));
    const bool is_short = flag(width < 8, topic(kShort));
    const auto length = static_cast<unsigned>(tree(width, is_short ? 3 : kTreeBits, topic(kLength, is_short)));
    return length == 0 ? 0 : std::uint64_t{1} << (length - 1) | plain(value, length - 1);
  }

  /// In whole numbers, hundredths or millionths.
  [[gnu::noinline]] Fixed spell(Fixed value, Clue topic) {
    constexpr std::int64_t kHundredth = Fixed::kScale / 100;
    const bool negative = flag(value < kZero, topic(kNegative));
    std::int64_t unit = Fixed::kScale;
    if (!flag(value.is_whole(), topic(kWhole)))
      unit = flag(value.micros % kHundredth == 0, topic(kCents)) ? kHundredth : 1;
    const std::uint64_t size = spell(static_cast<std::uint64_t>(abs(value).micros / unit), topic(kSize, unit));
    require_intact(size <= static_cast<std::uint64_t>(Fixed::kMaxMicros / unit));
    return {static_cast<std::int64_t>(size) * (negative ? -unit : unit)};
  }

  std::uint64_t plain(std::uint64_t value, unsigned bits) {
    std::uint64_t result = 0;
    while (bits > 0) {
      const unsigned taken = std::min(bits, 8U);
      bits -= taken;
      result = result << taken | coder_.plain(value >> bits & ((1U << taken) - 1), taken);
    }
    return result;
  }

  /// Tries the `close` clue and then the `loose` one, which at first says 0. When both fail, `spell_out` codes the
  /// value and returns it.
  std::int64_t guess(std::int64_t value, Clue topic, Clue close, Clue loose, const auto& spell_out) {
    const Clue first_key = topic(close.hash);
    Memory& first = memory_of(first_key);
    const bool knows_first = first.check == check_of(first_key);
    if (knows_first && bit(value == first.value, place_of(topic) + 1 + first.streak)) return first.confirm();

    const Clue second_key = topic(~loose.hash);
    Memory& second = memory_of(second_key);
    const bool knows_second = second.check == check_of(second_key);
    if (!knows_second) second = {0, check_of(second_key)};
    const std::size_t odds = place_of(topic) + (knows_first ? 4 : 8) + (knows_second ? second.streak : 3);
    if (!(knows_first && second.value == first.value) && bit(value == second.value, odds)) {
      value = second.confirm();
    } else {
      value = spell_out();
      second = {value, check_of(second_key)};
    }
    first = {value, check_of(first_key)};
    return value;
  }

  /// Notes that both directions keep. One that was never made, or has been overwritten, reads as 0.
  void note(Clue key, Fixed value) { memory_of(key) = {value.micros, check_of(key)}; }
  Fixed noted(Clue key) { return {memory_of(key).check == check_of(key) ? memory_of(key).value : 0}; }

 private:
  enum Part : std::uint8_t { kShort, kLength, kNegative, kWhole, kCents, kSize };
  static constexpr unsigned kMemoryBits = 12;
  static constexpr unsigned kOddsBits = 14;

  struct Memory {
    std::int64_t value = 0;
    std::uint32_t check = 0;
    /// How often in a row it has been right, up to 2.
    std::uint32_t streak = 0;

    std::int64_t confirm() {
      streak += streak < 2 ? 1 : 0;
      return value;
    }
  };

  static std::size_t place_of(Clue topic) { return topic.hash >> (64 - kOddsBits); }
  static std::uint32_t check_of(Clue key) { return static_cast<std::uint32_t>(key.hash >> 20U) | 1U; }
  Memory& memory_of(Clue key) { return memories_[key.hash >> (64 - kMemoryBits)]; }

  [[gnu::always_inline]] bool bit(bool value, std::size_t place) {
    Odds& odds = odds_[place];
    value = coder_.bit(value, odds.of_one());
    odds.learn(value);
    return value;
  }

  Coder& coder_;
  std::vector<Memory> memories_ = std::vector<Memory>(std::size_t{1} << kMemoryBits);
  std::vector<Odds> odds_ = std::vector<Odds>((std::size_t{1} << kOddsBits) + (1U << kTreeBits));
};

}  // namespace riposte::codec
