#pragma once

#include <string>

namespace riposte::test {

/// Where a file is, by its path from the project's root.
std::string project_path(const std::string& path);

/// The bytes of such a file. Throws when it can't be read.
std::string project_file(const std::string& path);

}  // namespace riposte::test
