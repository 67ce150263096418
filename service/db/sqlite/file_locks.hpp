#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace riposte {

/// How Riposte's processes share one file: by locks on bytes of it that SQLite leaves alone. They end with the
/// process, however it ends. Closing any descriptor of a file drops SQLite's own locks, so this must outlive every
/// connection.
class FileLocks {
 public:
  /// The sole right to write or checkpoint. SQLite lets one process checkpoint while another writes, and versions
  /// before 3.51.3 can then damage the file.
  class Turn {
   public:
    /// Throws StoreUnavailable after waiting for `patience`.
    Turn(const FileLocks& locks, std::chrono::milliseconds patience);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    int file_;
  };

  enum class Access : std::uint8_t { kRead, kWrite };

  explicit FileLocks(const std::string& path, Access access = Access::kWrite);
  FileLocks(const FileLocks&) = delete;
  FileLocks& operator=(const FileLocks&) = delete;
  ~FileLocks();

  /// Throws if another process serves the file.
  void claim_for_service() const;
  /// The same, and then keeps any from starting. Reading is enough for it.
  void keep_from_service() const;
  bool is_served_by_another() const;

 private:
  int file_;
};

}  // namespace riposte
