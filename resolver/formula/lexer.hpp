#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "resolver/core/fixed.hpp"

namespace riposte::formula {

/// A fault after which the rest of the formula can't be read.
class SyntaxError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

struct Token {
  enum class Kind : std::uint8_t { kEnd, kNumber, kName, kText, kPunctuation };

  Kind kind = Kind::kEnd;
  /// As written, quotes and all.
  std::string_view spelling;
  std::size_t offset = 0;
  Fixed number;
  /// What stands between the quotes.
  std::string text;
};

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) { advance(); }

  const Token& peek() const { return token_; }
  Token take();
  bool sees(std::string_view punctuation) const {
    return token_.kind == Token::Kind::kPunctuation && token_.spelling == punctuation;
  }
  bool accept(std::string_view punctuation);
  void expect(std::string_view punctuation);
  /// Throws "expected WHAT", with the place and what stands there.
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void advance();
  void scan_number();
  void scan_text();
  void scan_punctuation();
  char at(std::size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : '\0';
  }
  [[noreturn]] void fail(std::string_view message) const;

  std::string_view source_;
  std::size_t position_ = 0;
  Token token_;
};

}  // namespace riposte::formula
