#include "service/db/migrations.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "service/base/embedded.hpp"
#include "service/base/encoding.hpp"

namespace riposte {

std::map<std::int64_t, std::string> migrations_in(std::string_view folder) {
  std::map<std::int64_t, std::string> scripts;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder() != folder) continue;
    scripts[parse_integer(split(file.name(), '_').front()).value()] += file.content;
  }
  return scripts;
}

std::int64_t latest_format(std::string_view folder) { return migrations_in(folder).rbegin()->first; }

void refuse_newer_format(std::string_view folder, std::int64_t format) {
  if (const std::int64_t known = latest_format(folder); format > known) {
    throw std::runtime_error(fmt::format(
        "it was written by a newer release of Riposte (format {}; this release reads up to {})", format, known));
  }
}

void refuse_older_format(std::string_view folder, std::int64_t format) {
  if (format < latest_format(folder)) {
    throw std::runtime_error("it is empty or from an older release; `riposte serve` brings it up to date");
  }
}

}  // namespace riposte
