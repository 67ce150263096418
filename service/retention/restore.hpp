#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "service/audit/audit_store.hpp"

namespace riposte {

struct Restored {
  /// Where the database that was replaced is now.
  std::optional<std::string> old_file;
  /// Why it could not be read, if it could not.
  std::optional<std::string> unreadable;
  /// What was carried over from it.
  std::int64_t new_keys = 0;
  std::int64_t revocations = 0;
  std::int64_t erased_players = 0;
};

/// Replaces a stopped SQLite database with a backup. API keys and erasures are about who may see what, so they are not
/// undone: they are carried over from the old file, as far as that can be read.
Restored restore_backup(const std::string& backup, const std::string& path, const Author& author);

}  // namespace riposte
