#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "resolver/log/stored/predictor.hpp"

// Reads the logs that release 0.1.0 stored. They are in a binary range code as in LZMA, which is a quarter shorter than
// plain bits and takes several times as long. Nothing here may change.
namespace riposte::stored {

/// `bit ? one : other`, with no branch: the bits that are worth coding are those that a processor can't predict.
[[gnu::always_inline]] constexpr std::uint32_t select_bits(bool bit, std::uint32_t one, std::uint32_t other) {
  return other ^ ((one ^ other) & (0U - std::uint32_t{bit}));
}

/// The probability that a bit is set, which adapts to the bits so far: quickly at first, and then more steadily.
class BitModel {
 public:
  static constexpr unsigned kBits = 12;
  static constexpr std::uint32_t kEven = 1U << (kBits - 1);

  std::uint32_t probability() const { return state_ >> 4U; }

  [[gnu::always_inline]] void update(bool bit) {
    static constexpr std::array<std::uint8_t, 16> kShift{1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5};
    static constexpr std::array<std::uint8_t, 16> kSeenNext{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15};
    const unsigned seen = state_ & 15U;
    // Mirrored for a 0, the chance rises either way. It never reaches certainty, so a byte holds a bounded number of
    // bits.
    const std::uint32_t mirror = std::uint32_t{bit} - 1;
    const std::uint32_t old = probability() ^ (mirror >> (32 - kBits));
    const std::uint32_t now = old + ((kMost + mirror - old) >> kShift[seen]);
    state_ = static_cast<std::uint16_t>((now ^ mirror) << 4U | kSeenNext[seen]);
  }

 private:
  static constexpr std::uint32_t kMost = (1U << kBits) - 8;

  /// The chance, and then how many bits it has seen.
  std::uint16_t state_ = kEven << 4U;
};

class RangeDecoder : public ByteReader {
 public:
  RangeDecoder(std::string_view text, std::string_view code) : ByteReader(text, code) {
    for (int i = 0; i < 4; ++i) shift_in();
  }

  [[gnu::always_inline]] bool bit(BitModel& model) {
    const std::uint32_t divide = (range_ >> BitModel::kBits) * model.probability();
    const bool value = window_ < divide;
    window_ -= select_bits(value, 0, divide);
    range_ = select_bits(value, divide, range_ - divide);
    if (range_ < kMinRange) normalize();
    model.update(value);
    return value;
  }
  /// Up to 8 bits that are as likely one way as the other.
  std::uint32_t direct_bits(unsigned bits) {
    range_ >>= bits;
    const std::uint32_t value = window_ / range_;
    require_intact(value >> bits == 0);
    window_ -= value * range_;
    normalize();
    return value;
  }

 private:
  /// The range is kept at least this wide.
  static constexpr std::uint32_t kMinRange = 1U << 24U;

  void normalize() {
    for (; range_ < kMinRange; range_ <<= 8U) shift_in();
  }
  void shift_in() { window_ = window_ << 8U | next_byte(); }

  std::uint32_t window_ = 0;
  std::uint32_t range_ = ~std::uint32_t{0};
};

/// Here each bit has a model, which its topic chooses, and two contexts are tried in turn.
template <>
class Predictor<RangeDecoder> {
 public:
  explicit Predictor(RangeDecoder& coder) : coder_(coder) {}

  bool flag(bool /*value*/, Context topic) { return bit(model_index(topic)); }

  [[gnu::noinline]] std::uint64_t fixed_width(std::uint64_t /*value*/, unsigned bits, Context topic) {
    const std::size_t root = model_index(topic);
    std::uint64_t node = 1;
    for (unsigned i = 0; i < bits; ++i) node = node << 1U | std::uint64_t{bit(root + node)};
    return node - (std::uint64_t{1} << bits);
  }

  [[gnu::noinline]] std::uint64_t literal(std::uint64_t /*value*/, Context topic) {
    const bool is_short = flag(false, topic(kShort));
    const auto length = static_cast<unsigned>(fixed_width(0, is_short ? 3 : kSmallBits, topic(kLength, is_short)));
    return length == 0 ? 0 : std::uint64_t{1} << (length - 1) | direct_bits(0, length - 1);
  }

  [[gnu::noinline]] Fixed literal(Fixed /*value*/, Context topic) {
    const bool negative = flag(false, topic(kNegative));
    std::int64_t unit = Fixed::kScale;
    if (!flag(false, topic(kWhole))) unit = flag(false, topic(kCents)) ? kHundredth : 1;
    return in_units(literal(0, topic(kSize, unit)), unit, negative);
  }

  std::uint64_t direct_bits(std::uint64_t /*value*/, unsigned bits) {
    std::uint64_t result = 0;
    while (bits > 0) {
      const unsigned taken = std::min(bits, 8U);
      bits -= taken;
      result = result << taken | coder_.direct_bits(taken);
    }
    return result;
  }

  std::int64_t predict(std::int64_t value, Context topic, Context specific, Context general, const auto& code_literal) {
    const Context first_key = topic(specific.hash);
    Prediction& first = prediction_for(first_key);
    const bool knows_first = first.check == check_of(first_key);
    if (knows_first && bit(model_index(topic) + 1 + first.streak)) return first.confirm();

    const Context second_key = topic(~general.hash);
    Prediction& second = prediction_for(second_key);
    const bool knows_second = second.check == check_of(second_key);
    if (!knows_second) second = {0, check_of(second_key)};
    const std::size_t model = model_index(topic) + (knows_first ? 4 : 8) + (knows_second ? second.streak : 3);
    if ((!knows_first || second.value != first.value) && bit(model)) {
      value = second.confirm();
    } else {
      value = code_literal();
      second = {value, check_of(second_key)};
    }
    first = {value, check_of(first_key)};
    return value;
  }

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

  [[gnu::always_inline]] bool bit(std::size_t model) { return coder_.bit(models_[model]); }

  RangeDecoder& coder_;
  std::vector<Prediction> predictions_ = std::vector<Prediction>(std::size_t{1} << kPredictionBits);
  std::vector<BitModel> models_ = std::vector<BitModel>((std::size_t{1} << kModelBits) + (1U << kSmallBits));
};

}  // namespace riposte::stored
