#include "resolver/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace riposte {
namespace {

bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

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
  const auto* end = std::ranges::find_if(text, [&](char c) { return starts_character(c) && ++characters > kShown; });
  return "'" + printable({text.begin(), end}) + (end == text.end() ? "'" : "...'");
}

bool is_identifier(std::string_view name) {
  const auto digit = [](char c) { return c >= '0' && c <= '9'; };
  return !name.empty() && !digit(name.front()) && std::ranges::all_of(name, [&](char c) {
    return digit(c) || c == '_' || (lower(c) >= 'a' && lower(c) <= 'z');
  });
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
