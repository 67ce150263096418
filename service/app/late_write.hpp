#pragma once

#include <exception>
#include <functional>

#include "service/db/database.hpp"

namespace riposte {

/// A write that a use case leaves for its caller to start, so that no thread need wait for the disk.
class LateWrite {
 public:
  /// `then` follows a write that is done, and is quick.
  LateWrite(Database& database, Database::Work work, std::function<void()> then);

  /// Calls `ended` from any thread, once it is on disk or has failed. This object must last until then.
  /// `Database::start_write` explains `in_line`.
  void start(std::function<void()> ended, std::size_t in_line = 0);
  /// Call it after `ended`. Throws what `Database::write` would.
  void finish();
  /// Both, on this thread.
  void run();

 private:
  Database& database_;
  Database::Work work_;
  std::function<void()> then_;
  std::exception_ptr failure_;
};

}  // namespace riposte
