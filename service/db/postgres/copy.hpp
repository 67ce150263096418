#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace riposte {

struct CopyListener {
  /// After each batch that is committed. `done` counts the rows of an earlier run too.
  std::function<void(const std::string& table, std::int64_t done, std::int64_t total)> progress;
  /// For each table that is the same in both, with the SHA-256 of all its rows.
  std::function<void(const std::string& table, std::int64_t rows, const std::string& digest)> checked;
};

/// Copies every table of a SQLite file into an empty PostgreSQL database, or goes on where an earlier call stopped, and
/// then compares the two. Until that has passed, no other command will use the target.
void copy_to_postgres(const std::string& path, const std::string& url, const CopyListener& listener);

}  // namespace riposte
