#pragma once

#include "service/app/once.hpp"
#include "service/arena/arenas.hpp"
#include "service/arena/snapshot_store.hpp"
#include "service/jobs/jobs.hpp"

namespace riposte {

// Taking a snapshot only notes a moment. A job then copies the board as it stood, in slices, while play goes on.

/// Gives the snapshot that has this key already, if there is one. Hold the arena alone.
Snapshot take_snapshot(Connection& db, const Arena& arena, const std::string& key, Time at, Time now);

// These throw a Problem with status 404.

/// `document` may give a `key`. Gives the receipt, which is the snapshot's id.
std::string post_snapshot(App& app, std::string_view arena_name, const Json& document, const Author& author,
                          const Once& once);

Snapshot require_snapshot(Connection& db, const Arena& arena, std::string_view id_or_key);
Snapshot load_snapshot(App& app, std::string_view arena_name, std::string_view id_or_key);
std::string list_snapshots(App& app, std::string_view arena_name, const Page& page);

/// Published when one of the arena's snapshots is ready.
std::string snapshots_topic(std::string_view arena);

extern const JobKind kSnapshotJob;

}  // namespace riposte
