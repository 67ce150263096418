#include "service/base/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace riposte {
namespace {

std::optional<char> hex_byte(std::string_view digits) {
  unsigned char byte = 0;
  if (digits.size() != 2 || std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end()) {
    return std::nullopt;
  }
  return static_cast<char>(byte);
}

}  // namespace

bool is_plain_text(std::string_view bytes) {
  // The least code point for each number of leading ones. Longer spellings than needed are not UTF-8.
  constexpr std::array<char32_t, 5> kLeast{1, 0, 0x80, 0x800, 0x10000};
  for (std::size_t i = 0; i < bytes.size();) {
    const auto lead = static_cast<unsigned char>(bytes[i++]);
    const int ones = std::countl_one(lead);
    if (ones == 1 || ones > 4) return false;
    char32_t code = lead & (0x7FU >> ones);
    for (int more = ones - 1; more > 0; --more, ++i) {
      if (i == bytes.size() || (bytes[i] & 0xC0) != 0x80) return false;
      code = code << 6U | (bytes[i] & 0x3F);
    }
    if (code < kLeast[ones] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
  }
  return true;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional{value} : std::nullopt;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const char c : bytes) hex += fmt::format("{:02x}", static_cast<unsigned char>(c));
  return hex;
}

std::optional<std::string> from_hex(std::string_view hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    const auto byte = hex_byte(hex.substr(i, 2));
    if (!byte) return std::nullopt;
    bytes += *byte;
  }
  return bytes;
}

std::string percent_encode(std::string_view text) {
  constexpr std::string_view kUnreserved = "abcdefghijklmnopqrstuvwxyz0123456789-._~";
  std::string encoded;
  for (const char c : text) {
    const bool plain = kUnreserved.find(to_lower(c)) != std::string_view::npos;
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

std::optional<std::string> percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '%' ? 3 : 1) {
    const auto byte = text[i] == '%' ? hex_byte(text.substr(i + 1, 2)) : text[i];
    if (!byte) return std::nullopt;
    decoded += *byte;
  }
  return decoded;
}

}  // namespace riposte
