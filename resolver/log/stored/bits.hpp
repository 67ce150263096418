#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "resolver/log/stored/result_blob.hpp"

// Bits, lowest first, with text beside them. Both directions have the same methods: each takes what is to be written,
// which the reader ignores, and returns what was written or read.
namespace riposte::stored {

inline void require_intact(bool holds) {
  if (!holds) [[unlikely]] {
    throw DamagedBlob("the stored log is damaged");
  }
}

class BitWriter {
 public:
  static constexpr bool kReads = false;

  /// `value` must fit in `count` bits, which is at most 63.
  [[gnu::always_inline]] std::uint64_t bits(std::uint64_t value, unsigned count) {
    word_ |= value << used_;
    used_ += count;
    if (used_ >= 64) [[unlikely]] {
      used_ -= 64;
      write_word(8);
      word_ = value >> (count - used_);
    }
    return value;
  }
  std::string_view text(std::string_view value, std::size_t /*size*/) {
    text_ += value;
    return value;
  }

  const std::string& all_text() const { return text_; }
  const std::string& finish() {
    write_word((used_ + 7) / 8);
    return code_;
  }

 private:
  [[gnu::noinline]] void write_word(std::size_t size) {
    std::array<char, 8> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(word_ >> (8 * i));
    code_.append(bytes.data(), size);
  }

  std::uint64_t word_ = 0;
  unsigned used_ = 0;
  std::string text_;
  std::string code_;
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
