#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace riposte {

/// The rest of a text that is too long to hold at once.
struct TextStream {
  /// Gives the next part, which may be empty, and nothing after the last. It is called on any thread, long after it was
  /// made, so it captures by value everything but the App.
  std::function<std::optional<std::string>()> next;
  /// About how much memory it keeps.
  std::size_t held_bytes = 0;

  explicit operator bool() const { return next != nullptr; }
};

}  // namespace riposte
