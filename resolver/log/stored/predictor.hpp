#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <memory>
#include <utility>

#include "resolver/core/fixed.hpp"
#include "resolver/log/stored/bits.hpp"

namespace riposte::stored {

/// A hash of what is known about a value before it comes.
struct Context {
  std::uint64_t hash = 0;

  [[gnu::always_inline]] constexpr Context operator()(auto... facts) const {
    std::uint64_t mixed = hash;
    ((mixed = (std::rotl(mixed, 23) + static_cast<std::uint64_t>(facts) + 1) * 0x9e3779b97f4a7c15U), ...);
    return {mixed};
  }
};

/// A number that is known to fit in so many bits takes just those.
inline constexpr unsigned kSmallBits = 6;
inline constexpr std::int64_t kHundredth = Fixed::kScale / 100;

/// To predict in place of a value whose literal must be coded, since it brings something new. Contexts share their
/// places in a table, so a guess may be any other number.
inline constexpr std::int64_t kNeverGuessed = std::numeric_limits<std::int64_t>::min();

inline Fixed in_units(std::uint64_t size, std::int64_t unit, bool negative) {
  require_intact(size <= static_cast<std::uint64_t>(Fixed::kMaxMicros / unit));
  return {static_cast<std::int64_t>(size) * (negative ? -unit : unit)};
}

/// Codes numbers by predicting that each is what came last in the same context. A hit costs one bit.
/// `topic` says what kind of value it is. As with the coder, each method returns what was written or read.
template <class Coder>
class Predictor {
 public:
  explicit Predictor(Coder& coder) : coder_(coder) {}

  [[gnu::always_inline]] bool flag(bool value, Context /*topic*/) { return coder_.bits(value ? 1 : 0, 1) != 0; }
  std::uint64_t fixed_width(std::uint64_t value, unsigned bits, Context /*topic*/) { return coder_.bits(value, bits); }
  std::uint64_t direct_bits(std::uint64_t value, unsigned bits) { return coder_.bits(value, bits); }
  std::uint64_t unless(std::uint64_t guess, std::uint64_t value, unsigned bits) {
    return coder_.unless(guess, value, bits);
  }

  std::uint64_t literal(std::uint64_t value, Context /*topic*/) { return coder_.whole(value); }
  Fixed literal(Fixed value, Context /*topic*/) { return decimal(value); }

  /// Goes by the `specific` context if that has come before, and else by the `general` one, which at first says 0. When
  /// that fails, `code_literal` codes the value and returns it.
  [[gnu::always_inline]] std::int64_t predict(std::int64_t value, Context topic, Context specific, Context general,
                                              const auto& code_literal) {
    const Context key = topic(specific.hash);
    std::int64_t& last = tables_->values[place_of(key)];
    std::int64_t& last_in_general = tables_->values[place_of(topic(general.hash))];
    const bool is_known = std::exchange(tables_->checks[place_of(key)], check_of(key)) == check_of(key);
    const std::int64_t guess = *(is_known ? &last : &last_in_general);
    value = flag(value != guess, topic) ? static_cast<std::int64_t>(code_literal()) : guess;
    return last = last_in_general = value;
  }

  /// Values that both directions keep. One that has been overwritten is only a poor guess.
  void remember(Context key, Fixed value) { tables_->remembered[key.hash >> (64 - kRememberedBits)] = value; }
  Fixed recall(Context key) const { return tables_->remembered[key.hash >> (64 - kRememberedBits)]; }

 private:
  static constexpr unsigned kPredictionBits = 10;
  static constexpr unsigned kRememberedBits = 11;

  struct Tables {
    std::array<std::int64_t, std::size_t{1} << kPredictionBits> values;
    std::array<std::uint16_t, std::size_t{1} << kPredictionBits> checks;
    std::array<Fixed, std::size_t{1} << kRememberedBits> remembered;
  };

  static std::size_t place_of(Context key) { return key.hash >> (64 - kPredictionBits); }
  static std::uint16_t check_of(Context key) { return static_cast<std::uint16_t>(key.hash >> 32U); }

  /// In whole numbers, hundredths or millionths.
  [[gnu::noinline]] Fixed decimal(Fixed value) {
    const auto micros = static_cast<std::uint64_t>(abs(value).micros);
    const bool is_plain = flag(value >= kZero && micros % Fixed::kScale == 0, {});
    if (is_plain) return in_units(coder_.whole(micros / Fixed::kScale), Fixed::kScale, false);
    const bool negative = flag(value < kZero, {});
    if (!flag(micros % kHundredth == 0, {})) return in_units(coder_.whole(micros), 1, negative);
    if (negative && flag(micros % Fixed::kScale == 0, {}))
      return in_units(coder_.whole(micros / Fixed::kScale), Fixed::kScale, true);
    return in_units(coder_.whole(micros / kHundredth), kHundredth, negative);
  }

  Coder& coder_;
  const std::unique_ptr<Tables> tables_ = std::make_unique<Tables>();
};

}  // namespace riposte::stored
