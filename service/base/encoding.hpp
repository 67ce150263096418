#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace riposte {

/// Whether these bytes can go into a JSON answer and any database: UTF-8, with no NUL.
bool is_plain_text(std::string_view bytes);

/// Decimal digits with an optional minus, and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Whether it is just so many lowercase hex digits.
bool is_hex(std::string_view text, std::size_t digits);
std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view hex);

/// Text as one segment of a URL's path.
std::string percent_encode(std::string_view text);
/// Gives nothing when a `%` lacks its two digits.
std::optional<std::string> percent_decode(std::string_view text);

}  // namespace riposte
