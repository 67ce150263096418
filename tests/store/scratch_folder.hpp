#pragma once

#include <filesystem>

#include "service/base/entropy.hpp"

namespace riposte::test {

/// A new folder, removed with all that it holds at the end of the test.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("riposte-" + new_id(system_time()));
};

}  // namespace riposte::test
