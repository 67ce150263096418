#pragma once

#include "resolver/json/writer.hpp"
#include "service/app/app.hpp"
#include "service/arena/arena_store.hpp"
#include "service/arena/settings.hpp"
#include "service/audit/audit.hpp"
#include "service/http/paging.hpp"
#include "service/rulesets/ruleset_store.hpp"

namespace riposte {

struct Arena : ArenaRow {
  Arena() = default;
  explicit Arena(ArenaRow row);

  /// `settings`, read.
  ArenaSettings rules;
};

/// Throws a Problem with status 404 and the likely name.
Arena require_arena(Connection& db, std::string_view name);

/// Every write to an arena holds it first: shared to change some of its players, and alone to change its settings, its
/// season or the rungs of a ladder. One that holds it shared may go on to hold it alone.
void lock_arena(Connection& db, std::string_view name, LockMode mode);

/// Locks it and reads it. It may have been deleted.
Arena hold_arena(Connection& db, std::int64_t id, LockMode mode);

/// A change to the arena, or to one of its players.
AuditedChange change_to(const ArenaRow& arena, std::string action, std::string player = "");

/// Its rules and settings, as the audit trail shows them.
std::string audited_settings(const ArenaRow& arena);

/// Writes why the arena is not on the `latest` version of its ruleset into the open object.
void write_lag(JsonWriter& out, Connection& db, const Arena& arena, const RulesetVersion& latest);

/// Writes its name, version, rules and settings into a new object, which stays open.
JsonWriter& begin_arena(JsonWriter& out, Connection& db, const Arena& arena);

struct ArenaDocument {
  std::string text;
  std::int64_t version = 0;
  bool is_new = false;
};

ArenaDocument get_arena(App& app, std::string_view name);
std::string list_arenas(App& app, const Page& page);

}  // namespace riposte
