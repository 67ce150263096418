#include "tests/support/files.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace riposte::test {

std::string project_path(const std::string& path) { return RIPOSTE_SOURCE_DIR "/" + path; }

std::string project_file(const std::string& path) {
  const std::ifstream file{project_path(path), std::ios::binary};
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace riposte::test
