#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/db/sql.hpp"

namespace riposte {

/// Who makes a change.
struct Author {
  /// `api`, `command`, or `service` for what it does by itself.
  std::string via = "command";
  /// The name of the API key; empty without one.
  std::string key;
  std::string note;
};

struct AuditedChange {
  /// Such as `player.ban`.
  std::string action;
  /// Such as `arena`, and its name. Both are empty for the whole database.
  std::string target_kind;
  std::string target;
  std::string player;
  /// JSON, or empty where there is no such state. They must hold no secret and no player's id.
  std::string before;
  std::string after;
};

struct AuditEntry {
  std::int64_t seq = 0;
  Time created_at;
  Author author;
  AuditedChange change;
};

/// What is empty asks for nothing.
struct AuditFilter {
  std::string action;
  std::string key;
  std::string target;
  std::string player;
};

namespace store {

/// Call it in the write that makes the change.
void audit(Connection& db, const Author& author, const AuditedChange& change, Time now);

/// Those below `before`, newest first.
std::vector<AuditEntry> audit_entries(Connection& db, const AuditFilter& filter, std::int64_t before,
                                      std::int64_t limit);

}  // namespace store

}  // namespace riposte
