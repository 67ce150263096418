#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/log/stored/range_coder.hpp"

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

/// Codes numbers by predicting that each is what came last in the same context. A hit costs a fraction of a bit.
/// `topic` says what kind of value it is. As with the coder, each method returns what was written or read.
template <class Coder>
class Predictor {
 public:
  static constexpr unsigned kTreeBits = 6;

  explicit Predictor(Coder& coder) : coder_(coder) {}

  [[gnu::always_inline]] bool flag(bool value, Context topic) { return bit(value, model_index(topic)); }

  /// The low `bits` of a value, up to `kTreeBits`, each with a model of its own for the bits before it.
  [[gnu::noinline]] std::uint64_t bit_tree(std::uint64_t value, unsigned bits, Context topic) {
    const std::size_t root = model_index(topic);
    std::uint64_t node = 1;
    for (unsigned i = bits; i-- > 0;) node = node << 1U | std::uint64_t{bit((value >> i & 1U) != 0, root + node)};
    return node - (std::uint64_t{1} << bits);
  }

  /// Up to 63 bits, as an Elias gamma code whose length is modelled.
  [[gnu::noinline]] std::uint64_t literal(std::uint64_t value, Context topic) {
    const auto width = static_cast<unsigned>(std::bit_width(value));
    const bool is_short = flag(width < 8, topic(kShort));
    const auto length = static_cast<unsigned>(bit_tree(width, is_short ? 3 : kTreeBits, topic(kLength, is_short)));
    return length == 0 ? 0 : std::uint64_t{1} << (length - 1) | direct_bits(value, length - 1);
  }

  /// In whole numbers, hundredths or millionths.
  [[gnu::noinline]] Fixed literal(Fixed value, Context topic) {
    constexpr std::int64_t kHundredth = Fixed::kScale / 100;
    const bool negative = flag(value < kZero, topic(kNegative));
    std::int64_t unit = Fixed::kScale;
    if (!flag(value.is_whole(), topic(kWhole)))
      unit = flag(value.micros % kHundredth == 0, topic(kCents)) ? kHundredth : 1;
    const std::uint64_t size = literal(static_cast<std::uint64_t>(abs(value).micros / unit), topic(kSize, unit));
    require_intact(size <= static_cast<std::uint64_t>(Fixed::kMaxMicros / unit));
    return {static_cast<std::int64_t>(size) * (negative ? -unit : unit)};
  }

  std::uint64_t direct_bits(std::uint64_t value, unsigned bits) {
    std::uint64_t result = 0;
    while (bits > 0) {
      const unsigned taken = std::min(bits, 8U);
      bits -= taken;
      result = result << taken | coder_.direct_bits(value >> bits & ((1U << taken) - 1), taken);
    }
    return result;
  }

  /// Tries the `specific` context and then the `general` one, which at first says 0. When both fail, `code_literal`
  /// codes the value and returns it.
  std::int64_t predict(std::int64_t value, Context topic, Context specific, Context general, const auto& code_literal) {
    const Context first_key = topic(specific.hash);
    Prediction& first = prediction_for(first_key);
    const bool knows_first = first.check == check_of(first_key);
    if (knows_first && bit(value == first.value, model_index(topic) + 1 + first.streak)) return first.confirm();

    const Context second_key = topic(~general.hash);
    Prediction& second = prediction_for(second_key);
    const bool knows_second = second.check == check_of(second_key);
    if (!knows_second) second = {0, check_of(second_key)};
    const std::size_t model = model_index(topic) + (knows_first ? 4 : 8) + (knows_second ? second.streak : 3);
    if (!(knows_first && second.value == first.value) && bit(value == second.value, model)) {
      value = second.confirm();
    } else {
      value = code_literal();
      second = {value, check_of(second_key)};
    }
    first = {value, check_of(first_key)};
    return value;
  }

  /// Values that both directions keep. One that was never kept, or has been overwritten, reads as 0.
  void remember(Context key, Fixed value) { prediction_for(key) = {value.micros, check_of(key)}; }
  Fixed recall(Context key) { return {prediction_for(key).check == check_of(key) ? prediction_for(key).value : 0}; }

 private:
  enum Part : std::uint8_t { kShort, kLength, kNegative, kWhole, kCents, kSize };
  static constexpr unsigned kPredictionBits = 12;
  static constexpr unsigned kModelBits = 14;

  struct Prediction {
    std::int64_t value = 0;
    std::uint32_t check = 0;
    /// How often in a row it has been right, up to 2.
    std::uint32_t streak = 0;

    std::int64_t confirm() {
      streak += streak < 2 ? 1 : 0;
      return value;
    }
  };

  static std::size_t model_index(Context topic) { return topic.hash >> (64 - kModelBits); }
  static std::uint32_t check_of(Context key) { return static_cast<std::uint32_t>(key.hash >> 20U) | 1U; }
  Prediction& prediction_for(Context key) { return predictions_[key.hash >> (64 - kPredictionBits)]; }

  [[gnu::always_inline]] bool bit(bool value, std::size_t index) {
    BitModel& model = models_[index];
    value = coder_.bit(value, model.probability());
    model.update(value);
    return value;
  }

  Coder& coder_;
  std::vector<Prediction> predictions_ = std::vector<Prediction>(std::size_t{1} << kPredictionBits);
  std::vector<BitModel> models_ = std::vector<BitModel>((std::size_t{1} << kModelBits) + (1U << kTreeBits));
};

}  // namespace riposte::stored
