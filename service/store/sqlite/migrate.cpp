#include "service/store/sqlite/migrate.hpp"

#include <fmt/core.h>

#include "service/base/embedded.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

/// "Rpst", in the file's header.
constexpr std::int64_t kApplicationId = 0x52707374;

/// Each migration's SQL by its number. Files that share a number make one migration.
std::map<std::int64_t, std::string> migrations() {
  std::map<std::int64_t, std::string> scripts;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder() != "migrations/") continue;
    scripts[parse_integer(split(file.name(), '_').front()).value()] += file.content;
  }
  return scripts;
}

std::int64_t format_of(Connection& connection) { return *connection.integer("PRAGMA user_version"); }

}  // namespace

void check_format(Connection& connection) {
  const std::int64_t format = format_of(connection);
  const bool is_new = format == 0 && connection.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && connection.integer("PRAGMA application_id") != kApplicationId) {
    throw std::runtime_error("it belongs to another program");
  }
  if (const std::int64_t known = migrations().rbegin()->first; format > known) {
    throw std::runtime_error(fmt::format(
        "it was written by a newer release of Riposte (format {}; this release reads up to {})", format, known));
  }
}

void check_migrated(Connection& connection) {
  check_format(connection);
  if (format_of(connection) < migrations().rbegin()->first) {
    throw std::runtime_error("it is empty or from an older release; `riposte serve` brings it up to date");
  }
}

void migrate(SqliteConnection& connection) {
  connection.transact([&](Connection& /*same*/) {
    for (const auto& [number, sql] : migrations()) {
      if (number <= format_of(connection)) continue;
      connection.script(sql);
      connection.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, number));
    }
  });
}

}  // namespace riposte
