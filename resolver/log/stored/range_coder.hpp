#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "resolver/log/stored/result_blob.hpp"

// A binary range coder, as in LZMA. Both directions have the same methods: each takes what is to be written, which the
// decoder ignores, and returns what was written or read.
namespace riposte::stored {

inline void require_intact(bool holds) {
  if (!holds) [[unlikely]] {
    throw DamagedBlob("the stored log is damaged");
  }
}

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

/// The range is kept at least this wide.
inline constexpr std::uint32_t kMinRange = 1U << 24U;

class RangeEncoder {
 public:
  static constexpr bool kReads = false;

  [[gnu::always_inline]] bool bit(bool value, std::uint32_t probability) {
    const std::uint32_t divide = (range_ >> BitModel::kBits) * probability;
    low_ += select_bits(value, 0, divide);
    range_ = select_bits(value, divide, range_ - divide);
    if (range_ < kMinRange) normalize();
    return value;
  }
  /// Up to 8 bits that are as likely one way as the other.
  std::uint32_t direct_bits(std::uint32_t value, unsigned bits) {
    range_ >>= bits;
    low_ += std::uint64_t{value} * range_;
    if (range_ < kMinRange) normalize();
    return value;
  }
  /// Text goes beside the code, as it is.
  std::string_view text(std::string_view value, std::size_t /*size*/) {
    text_ += value;
    return value;
  }

  const std::string& all_text() const { return text_; }
  const std::string& finish() {
    for (int i = 0; i < 4; ++i) shift_out();
    return code_;
  }

 private:
  [[gnu::noinline]] void normalize() {
    for (; range_ < kMinRange; range_ <<= 8U) shift_out();
  }
  void shift_out() {
    if (low_ >> 32U != 0) {
      for (auto byte = code_.rbegin(); ++*byte == 0;) ++byte;
    }
    code_ += static_cast<char>(low_ >> 24U);
    low_ = (low_ & (kMinRange - 1)) << 8U;
  }

  std::uint64_t low_ = 0;
  std::uint32_t range_ = ~std::uint32_t{0};
  std::string text_;
  std::string code_;
};

class RangeDecoder {
 public:
  static constexpr bool kReads = true;

  RangeDecoder(std::string_view text, std::string_view code) : text_(text), code_(code) {
    for (int i = 0; i < 4; ++i) shift_in();
  }

  [[gnu::always_inline]] bool bit(bool /*value*/, std::uint32_t probability) {
    const std::uint32_t divide = (range_ >> BitModel::kBits) * probability;
    const bool value = window_ < divide;
    window_ -= select_bits(value, 0, divide);
    range_ = select_bits(value, divide, range_ - divide);
    if (range_ < kMinRange) normalize();
    return value;
  }
  std::uint32_t direct_bits(std::uint32_t /*value*/, unsigned bits) {
    range_ >>= bits;
    const std::uint32_t value = window_ / range_;
    require_intact(value >> bits == 0);
    window_ -= value * range_;
    normalize();
    return value;
  }
  std::string_view text(std::string_view /*value*/, std::size_t size) {
    require_intact(size <= text_.size());
    const std::string_view found = text_.substr(0, size);
    text_.remove_prefix(size);
    return found;
  }

  bool at_end() const { return text_.empty() && code_.empty(); }

 private:
  void normalize() {
    for (; range_ < kMinRange; range_ <<= 8U) shift_in();
  }
  void shift_in() {
    require_intact(!code_.empty());
    window_ = window_ << 8U | static_cast<unsigned char>(code_.front());
    code_.remove_prefix(1);
  }

  std::string_view text_;
  std::string_view code_;
  std::uint32_t window_ = 0;
  std::uint32_t range_ = ~std::uint32_t{0};
};

}  // namespace riposte::stored
