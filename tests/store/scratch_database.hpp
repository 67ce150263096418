#pragma once

#include "service/store/database.hpp"
#include "tests/store/scratch_folder.hpp"

namespace riposte::test {

/// A new database, removed with its folder at the end of the test.
class ScratchDatabase {
 public:
  Database& operator*() const { return *database_; }
  Database* operator->() const { return database_.get(); }

 private:
  ScratchFolder folder_;
  std::unique_ptr<Database> database_ = open_database(folder_ / "riposte.db");
};

}  // namespace riposte::test
