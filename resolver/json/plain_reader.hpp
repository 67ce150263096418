#pragma once

#include <array>
#include <optional>

#include "resolver/core/fixed.hpp"
#include "resolver/json/builder.hpp"

namespace riposte {

/// Reads the JSON that programs mostly send, several times as fast as a full parser: ASCII with no escapes, exponents
/// or comments. It gives up at anything else, faults included.
class PlainReader {
 public:
  PlainReader(std::string_view text, JsonBuilder& builder) : text_(text), builder_(builder) {}

  bool read() {
    if (!value()) return false;
    skip_spaces();
    return at_ == text_.size();
  }

 private:
  using Kind = Json::Kind;

  static constexpr auto kIsPlain = [] {
    std::array<bool, 256> is_plain{};
    for (std::size_t byte = ' '; byte < 0x80; ++byte) is_plain[byte] = byte != '"' && byte != '\\';
    return is_plain;
  }();

  char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  std::size_t skip(const auto& holds) {
    std::size_t end = at_;
    while (end < text_.size() && holds(text_[end])) ++end;
    return end - std::exchange(at_, end);
  }
  void skip_spaces() {
    skip([](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
  }
  std::size_t skip_digits() {
    return skip([](char c) { return c >= '0' && c <= '9'; });
  }

  bool take(char mark) {
    if (next() != mark) return false;
    ++at_;
    return true;
  }
  bool take_after_spaces(char mark) {
    skip_spaces();
    return take(mark);
  }

  /// The builder bounds the depth.
  bool value() {
    skip_spaces();
    const std::size_t start = at_;
    if (take('{')) return container(Kind::kObject, start, '}');
    if (take('[')) return container(Kind::kArray, start, ']');
    if (take('"')) {
      const auto text = rest_of_string();
      if (text) builder_.add(Kind::kString, *text, start);
      return text.has_value();
    }
    const std::string_view word = text_.substr(start, skip([](char c) { return c >= 'a' && c <= 'z'; }));
    if (word.empty()) return number();
    if (word != "true" && word != "false" && word != "null") return false;
    word == "null" ? builder_.add(Kind::kNull, "", start) : builder_.add(Kind::kBoolean, word, start);
    return true;
  }

  bool container(Kind kind, std::size_t start, char end) {
    builder_.open(kind, start);
    for (bool is_first = true; !take_after_spaces(end); is_first = false) {
      if ((!is_first && !take(',')) || (kind == Kind::kObject && !key()) || !value()) return false;
    }
    builder_.close();
    return true;
  }

  bool key() {
    if (!take_after_spaces('"')) return false;
    const std::size_t start = at_ - 1;
    const auto text = rest_of_string();
    if (text) builder_.key(*text, start);
    return text && take_after_spaces(':');
  }

  std::optional<std::string_view> rest_of_string() {
    const std::size_t start = at_;
    const std::size_t size = skip([](char c) { return kIsPlain[static_cast<unsigned char>(c)]; });
    return take('"') ? std::optional{text_.substr(start, size)} : std::nullopt;
  }

  bool number() {
    constexpr std::size_t kMostDigits = 18;
    const std::size_t start = at_;
    take('-');
    const bool starts_with_zero = next() == '0';
    const std::size_t digits = skip_digits();
    const bool has_point = take('.');
    if (digits == 0 || digits > (starts_with_zero ? 1 : kMostDigits) || (has_point && skip_digits() == 0)) return false;
    const std::string_view text = text_.substr(start, at_ - start);
    if (next() == 'e' || next() == 'E' || text == "-0") return false;
    has_point ? builder_.add(Kind::kNumber, plain_decimal(text), start) : builder_.add(Kind::kNumber, text, start);
    return true;
  }

  std::string_view text_;
  JsonBuilder& builder_;
  std::size_t at_ = 0;
};

}  // namespace riposte
