#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace riposte {

/// The SQL of each migration in an embedded folder, by its number. Files that share a number make one migration.
std::map<std::int64_t, std::string> migrations_in(std::string_view folder);

std::int64_t latest_format(std::string_view folder);

/// Throws if `format` is past the folder's last migration.
void refuse_newer_format(std::string_view folder, std::int64_t format);
/// Throws if it is short of it.
void refuse_older_format(std::string_view folder, std::int64_t format);

}  // namespace riposte
