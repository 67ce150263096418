#include "resolver/formula/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "resolver/core/text.hpp"

namespace riposte::formula {
namespace {

constexpr auto kPunctuation = std::to_array<std::string_view>(
    {"**", "&&", "||", "==", "!=", "<=", ">=", "+", "-", "*", "/", "<", ">", "!", "?", ":", "(", ")", ",", "."});

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view advice_for(char c) {
  switch (c) {
    case '=': return "; compare with '=='";
    case '&': return "; write '&&'";
    case '|': return "; write '||'";
    case '$': return "; a formula reads a parameter by its name alone";
    case '^': return "; raise to a power with '**'";
    case '%': return "; '%' only follows a number, as in 30%, and a remainder is mod(a, b)";
    default: return static_cast<unsigned char>(c) >= 0x80 ? "; digits, signs, brackets and quotes are plain ASCII" : "";
  }
}

}  // namespace

Token Lexer::take() {
  Token taken = std::move(token_);
  advance();
  return taken;
}

bool Lexer::accept(std::string_view punctuation) {
  if (!sees(punctuation)) return false;
  advance();
  return true;
}

void Lexer::expect(std::string_view punctuation) {
  if (!accept(punctuation)) fail_expecting(quote(punctuation));
}

void Lexer::fail_expecting(std::string_view what) const {
  if (token_.kind == Token::Kind::kEnd) throw SyntaxError(fmt::format("expected {}, but the formula ends", what));
  fail(fmt::format("expected {}, not {}", what, quote(token_.spelling)));
}

void Lexer::fail(std::string_view message) const {
  throw SyntaxError(fmt::format("at character {}: {}", character_count(source_.substr(0, token_.offset)) + 1, message));
}

void Lexer::advance() {
  constexpr auto kWideSpaces = std::to_array<std::string_view>({"\u00A0", "\u3000"});
  for (;;) {
    position_ = std::min(source_.find_first_not_of(" \t\r\n", position_), source_.size());
    // Text pasted from a document, or typed in Chinese or Japanese, has these, and they can't be seen.
    const auto space =
        std::ranges::find_if(kWideSpaces, [&](auto wide) { return source_.substr(position_).starts_with(wide); });
    if (space == kWideSpaces.end()) break;
    position_ += space->size();
  }
  token_ = {.offset = position_};
  if (position_ == source_.size()) return;
  if (is_digit(at()) || (at() == '.' && is_digit(at(1)))) {
    scan_number();
  } else if (const std::size_t length = identifier_length(source_.substr(position_)); length > 0) {
    token_.kind = Token::Kind::kName;
    position_ += length;
  } else if (at() == '\'' || at() == '"') {
    scan_text();
  } else {
    scan_punctuation();
  }
  token_.spelling = source_.substr(token_.offset, position_ - token_.offset);
}

void Lexer::scan_number() {
  const auto skip_digits = [this](std::size_t after) {
    position_ += after;
    while (is_digit(at())) ++position_;
  };
  skip_digits(0);
  if (at() == '.' && is_digit(at(1))) skip_digits(1);
  if (at() == 'e' || at() == 'E') {
    const std::size_t first_digit = at(1) == '-' || at(1) == '+' ? 2 : 1;
    if (is_digit(at(first_digit))) skip_digits(first_digit);
  }
  const std::string_view decimal = source_.substr(token_.offset, position_ - token_.offset);
  const std::size_t after = source_.find_first_not_of(' ', position_);
  const bool percent = after != std::string_view::npos && source_[after] == '%';
  if (percent) position_ = after + 1;
  const auto number = Fixed::parse(decimal, percent ? -2 : 0);
  if (!number) fail(fmt::format("{} is not within ±{}", quote(decimal), Fixed::kMaxWhole));
  token_.kind = Token::Kind::kNumber;
  token_.number = *number;
}

void Lexer::scan_text() {
  const char mark = source_[position_++];
  for (; position_ < source_.size() && at() != mark; ++position_) {
    if (at() == '\\' && (at(1) == mark || at(1) == '\\')) ++position_;
    token_.text += at();
  }
  if (position_++ == source_.size()) fail("this quote is never closed");
  token_.kind = Token::Kind::kText;
}

void Lexer::scan_punctuation() {
  for (const std::string_view mark : kPunctuation) {
    if (!source_.substr(position_).starts_with(mark)) continue;
    token_.kind = Token::Kind::kPunctuation;
    position_ += mark.size();
    return;
  }
  std::size_t length = 1;
  while (position_ + length < source_.size() && character_count(source_.substr(position_ + length, 1)) == 0) ++length;
  fail(fmt::format("unexpected {}{}", quote(source_.substr(position_, length)), advice_for(at())));
}

}  // namespace riposte::formula
