#pragma once

#include <cstdint>

namespace riposte {

/// What the queue must heed from step to step. It holds until the roster changes.
enum class Course : std::uint8_t {
  /// As `kFree`, under rules with plain turns and with no grid. The compiler drops every other case from its steps.
  kPlain,
  /// Nothing comes between two steps but their reactions.
  kFree,
  kWithObjectives,
  /// Someone may be asked, or shown what is to come, after each step.
  kStepwise,
};

}  // namespace riposte
