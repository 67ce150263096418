#pragma once

#include <cstdint>
#include <string>

namespace riposte {

/// Copies one snapshot of the database to a new file that only its owner can read, and gives its size. The file
/// appears only once it is checked and on the disk. A service may be running on the database.
std::uintmax_t back_up_sqlite(const std::string& path, const std::string& target);

}  // namespace riposte
