#pragma once

#include "service/app/precondition.hpp"
#include "service/arena/arenas.hpp"

namespace riposte {

struct ArenaChange {
  std::string name;
  const Json& document;
  /// Whether the document is a merge patch (RFC 7396) to the settings, and not all of them.
  bool is_patch = false;
  Precondition precondition;
  bool dry_run = false;
  Author author;
};

/// Creates an arena or changes its settings. Under other rules than before, it checks every defense. A whole document
/// that would drop a setting without naming it is refused.
ArenaDocument configure_arena(App& app, const ArenaChange& change);

}  // namespace riposte
