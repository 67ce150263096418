#include "resolver/core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

namespace riposte {
namespace {

bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_digit(char32_t point) { return (point >= '0' && point <= '9') || (point >= 0xFF10 && point <= 0xFF19); }

/// Beyond ASCII it takes all but the blocks of spaces, signs and punctuation, so that no new edition of Unicode can
/// change what a stored formula means.
bool is_letter(char32_t point) {
  if (point < 0x80)
    return point == '_' || (lower(static_cast<char>(point)) >= 'a' && lower(static_cast<char>(point)) <= 'z');
  constexpr auto kSigns = std::to_array<std::pair<char32_t, char32_t>>(
      {{0x80, 0xB4},     {0xB6, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},     {0x609, 0x60D},
       {0x61B, 0x61F},   {0x66A, 0x66D},   {0x1680, 0x1680}, {0x2000, 0x200B}, {0x200E, 0x2BFF},
       {0x2E00, 0x2E7F}, {0x3000, 0x3004}, {0x3008, 0x3020}, {0xFE10, 0xFE1F}, {0xFE30, 0xFE6F},
       {0xFEFF, 0xFF20}, {0xFF3B, 0xFF40}, {0xFF5B, 0xFF64}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FFFF}});
  return std::ranges::none_of(kSigns, [&](const auto& signs) { return point >= signs.first && point <= signs.second; });
}

/// Edits that turn `a` into `b`, ignoring case. Swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::size_t character_count(std::string_view text) { return std::ranges::count_if(text, starts_character); }

std::string printable(std::string_view text) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+0080 to U+009F are controls too.
    const bool wide_control =
        text[i] == '\xC2' && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    const auto byte = static_cast<unsigned char>(text[wide_control ? ++i : i]);
    if (wide_control || byte < 0x20 || byte == 0x7F) {
      out += fmt::format("\\u{:04x}", byte);
    } else {
      out += text[i];
    }
  }
  return out;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 140;
  std::size_t characters = 0;
  const auto end = std::ranges::find_if(text, [&](char c) { return starts_character(c) && ++characters > kShown; });
  return "'" + printable({text.begin(), end}) + (end == text.end() ? "'" : "...'");
}

std::size_t identifier_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const auto lead = static_cast<unsigned char>(text[length]);
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes == 1 || length + bytes > text.size()) break;
    char32_t point = lead & (0x7FU >> bytes);
    for (std::size_t i = 1; i < bytes; ++i)
      point = point << 6U | (static_cast<unsigned char>(text[length + i]) & 0x3FU);
    if (!is_letter(point) && (length == 0 || !is_digit(point))) break;
    length += std::max<std::size_t>(bytes, 1);
  }
  return length;
}

std::optional<std::string_view> likely_name(std::string_view name, std::span<const std::string_view> known) {
  // Keeps a refusal quick when a huge ruleset has many faults.
  std::size_t budget = 2'000'000;
  std::optional<std::string_view> best;
  std::size_t best_distance = std::clamp<std::size_t>((name.size() + 1) / 3, 1, 3) + 1;
  for (const std::string_view candidate : known) {
    if (std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size()) >= best_distance) continue;
    const std::size_t cost = name.size() * candidate.size();
    if (cost > budget) break;
    budget -= cost;
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < best_distance && distance < std::max(name.size(), candidate.size())) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
  constexpr std::size_t kMostListed = 30;
  std::string message = fmt::format("unknown {} {}", kind, quote(name));
  if (const auto likely = likely_name(name, known)) return fmt::format("{}; did you mean {}?", message, quote(*likely));
  if (known.size() > kMostListed) return message;
  for (std::size_t i = 0; i < known.size(); ++i) message += (i == 0 ? "; expected one of " : ", ") + quote(known[i]);
  return message;
}

}  // namespace riposte
