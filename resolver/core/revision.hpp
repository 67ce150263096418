#pragma once

namespace riposte {

/// The revision of the engine that new battles get. It rises with a release whose fixes change results.
inline constexpr int kEngineRevision = 2;

/// That of commands which were recorded with no `engine` beside them.
inline constexpr int kFirstRevision = 1;

/// The ruleset's `format`.
inline constexpr int kRulesFormat = 1;

/// All that an earlier revision does otherwise, so that its battles replay. No other code compares `number`.
/// docs/determinism.md lists the same for users, and each flag has a test under both revisions.
struct Revision {
  int number = kEngineRevision;
};

}  // namespace riposte
