#pragma once

#include <charconv>
#include <cstring>
#include <string>
#include <string_view>

#include "resolver/core/fixed.hpp"

namespace riposte::codec {

/// Appends many small pieces to a string, at a fraction of what `std::string::append` costs for each.
/// The string has its true length again when the buffer is gone.
class TextBuffer {
 public:
  TextBuffer(std::string& text, std::size_t expected) : text_(text), used_(text.size()) {
    text_.resize(used_ + expected);
  }
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;
  ~TextBuffer() { text_.resize(used_); }

  TextBuffer& operator<<(char c) {
    *room(1) = c;
    ++used_;
    return *this;
  }
  TextBuffer& operator<<(std::string_view piece) {
    std::memcpy(room(piece.size()), piece.data(), piece.size());
    used_ += piece.size();
    return *this;
  }
  TextBuffer& operator<<(std::uint32_t number) {
    char* const out = room(Fixed::kMaxChars);
    used_ += std::to_chars(out, out + Fixed::kMaxChars, number).ptr - out;
    return *this;
  }
  TextBuffer& operator<<(Fixed number) {
    char* const out = room(Fixed::kMaxChars);
    used_ += number.write(out) - out;
    return *this;
  }

 private:
  char* room(std::size_t size) {
    if (used_ + size > text_.size()) [[unlikely]] {
      text_.resize(2 * (used_ + size));
    }
    return text_.data() + used_;
  }

  std::string& text_;
  std::size_t used_;
};

}  // namespace riposte::codec
