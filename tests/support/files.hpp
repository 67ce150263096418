#pragma once

#include <string>

namespace riposte::test {

/// The bytes of a file, by its path from the project's root. Throws when it can't be read.
std::string project_file(const std::string& path);

}  // namespace riposte::test
