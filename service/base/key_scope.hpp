#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace riposte {

/// Every API key starts with it, so that a secret scanner, and the log, can tell one.
inline constexpr std::string_view kKeyPrefix = "rpk_";

/// What an API key may do. Each includes those before it. A route that is open to all needs kNone.
enum class KeyScope : std::uint8_t { kNone, kRead, kPlay, kAdmin };

constexpr std::string_view scope_name(KeyScope scope) {
  constexpr std::array<std::string_view, 4> kNames{"none", "read", "play", "admin"};
  return kNames.at(static_cast<std::size_t>(scope));
}

/// One that a key can have.
constexpr std::optional<KeyScope> scope_named(std::string_view name) {
  for (const KeyScope scope : {KeyScope::kRead, KeyScope::kPlay, KeyScope::kAdmin}) {
    if (scope_name(scope) == name) return scope;
  }
  return std::nullopt;
}

}  // namespace riposte
