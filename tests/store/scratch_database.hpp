#pragma once

#include <libpq-fe.h>

#include <cstdlib>
#include <fstream>

#include "service/base/entropy.hpp"
#include "service/db/database.hpp"
#include "tests/store/scratch_folder.hpp"

namespace riposte::test {

/// A new database, removed at the end of the test. It is on PostgreSQL if RIPOSTE_TEST_POSTGRES names the file that
/// tests/service/support/shared_postgres.mjs wrote.
class ScratchDatabase {
 public:
  ScratchDatabase() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
    if (const char* server_file = std::getenv("RIPOSTE_TEST_POSTGRES")) {
      if (!std::getline(std::ifstream{server_file}, server_)) throw std::runtime_error("no test server is running");
      on_server("CREATE DATABASE \"" + name_ + '"');
      database_ = open_database(server_.substr(0, server_.rfind('/') + 1) + name_);
    } else {
      database_ = open_database(folder_ / "riposte.db");
    }
  }
  ~ScratchDatabase() {
    database_.reset();
    if (!server_.empty()) on_server("DROP DATABASE \"" + name_ + "\" WITH (FORCE)");
  }

  Database& operator*() const { return *database_; }
  Database* operator->() const { return database_.get(); }

 private:
  void on_server(const std::string& sql) const {
    PGconn* link = PQconnectdb(server_.c_str());
    PQclear(PQexec(link, sql.c_str()));
    PQfinish(link);
  }

  std::string name_ = "riposte-" + new_id(system_time());
  ScratchFolder folder_;
  std::string server_;
  std::unique_ptr<Database> database_;
};

}  // namespace riposte::test
