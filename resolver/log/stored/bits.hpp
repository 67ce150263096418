#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/log/stored/result_blob.hpp"

// Bits, lowest first, with text beside them. Both directions have the same methods: each takes what is to be written,
// which the reader ignores, and returns what was written or read.
namespace riposte::stored {

inline void require_intact(bool holds) {
  if (rarely(!holds)) throw DamagedBlob("the stored log is damaged");
}

inline constexpr unsigned kLongWidth = 15;

class BitWriter {
 public:
  static constexpr bool kReads = false;

  BitWriter() {
    text_.reserve(512);
    words_.reserve(256);
  }

  /// `value` must fit in `count` bits, which is at most 63.
  [[gnu::always_inline]] std::uint64_t bits(std::uint64_t value, unsigned count) {
    word_ |= value << used_;
    used_ += count;
    if (rarely(used_ >= 64)) {
      used_ -= 64;
      end_word();
      word_ = value >> (count - used_);
    }
    return value;
  }
  /// One bit if the value is the guess, and else `count` more. No branch tells which, as none could be predicted.
  [[gnu::always_inline]] std::uint64_t unless(std::uint64_t guess, std::uint64_t value, unsigned count) {
    const std::uint64_t missed = 0 - std::uint64_t{value != guess};
    bits((2 * value + 1) & missed, 1 + (count & missed));
    return value;
  }
  /// Up to 63 bits: their count in 4 bits, or 15 and then 6 more, and all of them but the highest.
  [[gnu::always_inline]] std::uint64_t whole(std::uint64_t value) {
    const auto rest = static_cast<unsigned>(std::bit_width(value | 1U)) - 1;
    const std::uint64_t low = value & ~(std::uint64_t{1} << rest);
    const unsigned width = rest + unsigned{value != 0};
    if (width < kLongWidth) {
      bits(low << 4U | width, 4 + rest);
    } else {
      bits(width << 4U | kLongWidth, 10);
      bits(low, rest);
    }
    return value;
  }
  std::string_view text(std::string_view value, std::size_t /*size*/) {
    text_ += value;
    return value;
  }

  std::size_t text_size() const { return text_.size(); }
  /// The text, and then the bits.
  void append_to(std::string& bytes) {
    const std::size_t size = bytes.size() + text_.size() + 8 * words_.size() + (used_ + 7) / 8;
    words_.push_back(word_);
    bytes.reserve(size + 8);
    bytes += text_;
    bytes.resize(bytes.size() + 8 * words_.size());
    char* next = bytes.data() + bytes.size() - 8 * words_.size();
    for (const std::uint64_t word : words_) {
      for (unsigned i = 0; i < 8; ++i) *next++ = static_cast<char>(word >> (8 * i));
    }
    bytes.resize(size);
  }

 private:
  [[gnu::noinline]] void end_word() { words_.push_back(word_); }

  std::uint64_t word_ = 0;
  unsigned used_ = 0;
  std::string text_;
  std::vector<std::uint64_t> words_;
};

/// What is left to read of a result's text and its code.
class ByteReader {
 public:
  static constexpr bool kReads = true;

  ByteReader(std::string_view text, std::string_view code) : text_(text), code_(code) {}

  std::string_view text(std::string_view /*value*/, std::size_t size) {
    require_intact(size <= text_.size());
    const std::string_view found = text_.substr(0, size);
    text_.remove_prefix(size);
    return found;
  }

  bool at_end() const { return text_.empty() && code_.empty(); }

 protected:
  std::uint32_t next_byte() {
    require_intact(!code_.empty());
    const auto byte = static_cast<unsigned char>(code_.front());
    code_.remove_prefix(1);
    return byte;
  }

 private:
  std::string_view text_;
  std::string_view code_;
};

class BitReader : public ByteReader {
 public:
  using ByteReader::ByteReader;

  std::uint64_t bits(std::uint64_t /*value*/, unsigned count) {
    if (count <= 32) return take(count);
    const std::uint64_t low = take(32);
    return low | take(count - 32) << 32U;
  }
  std::uint64_t unless(std::uint64_t guess, std::uint64_t /*value*/, unsigned count) {
    return take(1) == 0 ? guess : bits(0, count);
  }
  std::uint64_t whole(std::uint64_t /*value*/) {
    auto width = static_cast<unsigned>(take(4));
    if (width == kLongWidth) width = static_cast<unsigned>(take(6));
    return width == 0 ? 0 : std::uint64_t{1} << (width - 1) | bits(0, width - 1);
  }

 private:
  std::uint64_t take(unsigned count) {
    for (; held_ < count; held_ += 8) window_ |= std::uint64_t{next_byte()} << held_;
    const std::uint64_t value = window_ & ((std::uint64_t{1} << count) - 1);
    window_ >>= count;
    held_ -= count;
    return value;
  }

  std::uint64_t window_ = 0;
  unsigned held_ = 0;
};

}  // namespace riposte::stored
