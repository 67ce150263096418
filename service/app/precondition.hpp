#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace riposte {

/// What a writer believes about the thing that it replaces. The default believes nothing.
struct Precondition {
  bool must_exist = false;
  bool must_be_new = false;
  /// When given, the current version must be among these.
  std::optional<std::vector<std::int64_t>> versions;

  /// Call it inside the write, with 0 when the thing does not exist. Throws a Problem with status 412.
  void check(std::int64_t current_version) const;
};

}  // namespace riposte
