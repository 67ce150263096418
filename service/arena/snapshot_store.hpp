#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct Snapshot {
  std::int64_t seq = 0;
  std::string id;
  std::int64_t arena_id = 0;
  /// The caller's name for it, if any.
  std::string key;
  std::int64_t season_id = 0;
  Time taken_at;
  /// The last entry of history that it includes.
  std::int64_t moment = 0;
  /// `building`, `ready`, or `pruned` while its rows are deleted.
  std::string status = "building";
  /// The last player that has been looked at.
  std::int64_t copied_to = 0;
  std::int64_t players = 0;
  /// Read from the season's row.
  std::int64_t season = 0;

  std::int64_t board_id() const { return -seq; }
};

namespace store {

/// Sets its `seq`.
void insert_snapshot(Connection& db, Snapshot& snapshot);
void update_snapshot(Connection& db, const Snapshot& snapshot);

/// Deletes a part of it, and takes it out of sight. Gives false once it is gone.
bool delete_snapshot_slice(Connection& db, std::int64_t seq);

/// In a write, it holds it too.
std::optional<Snapshot> snapshot_by_seq(Connection& db, std::int64_t seq);
std::optional<Snapshot> find_snapshot(Connection& db, std::int64_t arena_id, std::string_view id_or_key);

/// Those below `before`, newest first.
std::vector<Snapshot> list_snapshots(Connection& db, std::int64_t arena_id, std::int64_t before, std::int64_t limit);

/// Of every arena and status, oldest first.
std::vector<Snapshot> all_snapshots(Connection& db);

}  // namespace store

}  // namespace riposte
