#pragma once

#include "service/app/app.hpp"
#include "service/app/precondition.hpp"
#include "service/arena/arena_store.hpp"
#include "service/arena/settings.hpp"

namespace riposte {

struct Arena : ArenaRow {
  Arena() = default;
  explicit Arena(ArenaRow row);

  /// `settings`, read.
  ArenaSettings rules;
};

/// Throws a Problem with status 404 and the likely name.
Arena require_arena(Connection& db, std::string_view name);

struct BrokenDefense {
  std::string player;
  std::int64_t version = 0;
  std::vector<Fault> faults;
};

/// The defenses that a ruleset refuses.
struct Breakage {
  std::int64_t count = 0;
  /// The first of them.
  std::vector<BrokenDefense> listed;
};

struct PutArena {
  Arena arena;
  Season season;
  bool is_new = false;
  Breakage broken;
};

/// Creates an arena or replaces its settings. Under other rules than before, it checks every defense.
PutArena put_arena(App& app, const std::string& name, const Json& document, const Precondition& precondition,
                   bool dry_run);

}  // namespace riposte
