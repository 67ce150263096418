#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "service/db/cell.hpp"

namespace riposte {

/// The SQL is wrong, or would write.
class BadQuery : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

struct QueryListener {
  /// Called once, before any row.
  std::function<void(const std::vector<std::string>&)> columns;
  std::function<void(const std::vector<Cell>&)> row;
};

/// Runs one statement of a user's on the SQLite file at `path`, with the tables of docs/backend/sql.md. Throws
/// BadQuery.
void run_user_query(const std::string& path, const std::string& sql, const QueryListener& listener);

}  // namespace riposte
