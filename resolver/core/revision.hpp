#pragma once

namespace riposte {

/// Rises with any fix that changes a battle's events. The old branch stays, so stored battles still verify.
inline constexpr int kEngineRevision = 1;

/// The ruleset's `format`.
inline constexpr int kRulesFormat = 1;

}  // namespace riposte
