#pragma once

#include <filesystem>

#include "service/base/entropy.hpp"
#include "service/store/database.hpp"

namespace riposte::test {

/// A new database, removed with its folder at the end of the test.
class ScratchDatabase {
 public:
  ScratchDatabase() {
    std::filesystem::create_directory(folder_);
    database_ = open_database(folder_ / "riposte.db");
  }
  ~ScratchDatabase() {
    database_.reset();
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  Database& operator*() const { return *database_; }
  Database* operator->() const { return database_.get(); }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / ("riposte-" + new_id(system_time()));
  std::unique_ptr<Database> database_;
};

}  // namespace riposte::test
