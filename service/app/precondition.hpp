#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace riposte {

/// What a writer believes about the thing that it replaces. The default believes nothing.
struct Precondition {
  bool must_exist = false;
  bool must_be_new = false;
  /// When given, one of these must name the current state.
  std::optional<std::vector<std::string>> tags;

  /// Call it inside the write, with 0 when the thing does not exist. Throws a Problem with status 412.
  void check(std::int64_t current_version) const;
  /// The same for a thing that changes between versions too. The version alone still matches, and so does any tag that
  /// starts with `current_state`.
  void check(std::int64_t current_version, std::string_view current_state) const;
};

}  // namespace riposte
