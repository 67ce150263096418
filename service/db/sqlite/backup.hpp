#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace riposte {

/// Copies one snapshot of the database to a new file that only its owner can read, and gives its size. The file
/// appears only once it is checked and on the disk. A service may be running on the database.
std::uintmax_t back_up_sqlite(const std::string& path, const std::string& target);

/// Puts a checked copy of the backup in the place of the database at `path`, which no service may be using. `amend` may
/// change the copy first, while the old file is still there to read. Gives the name that the old file has been given,
/// or nothing if there was none. After a failure, all is as it was.
std::optional<std::string> restore_sqlite(const std::string& backup, const std::string& path,
                                          const std::function<void(const std::string& copy)>& amend);

}  // namespace riposte
