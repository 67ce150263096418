#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace riposte::test {

/// While it lives it is SQLite's default VFS, and knows what a power cut would leave of one database and its WAL:
/// what was synced, and any of the sectors written since.
class VolatileDisk {
 public:
  enum class File : std::uint8_t { kDatabase, kWal };
  /// Called just before each write or sync of those two files.
  using Watcher = std::function<void(File file, bool is_sync)>;

  explicit VolatileDisk(const std::filesystem::path& database);
  VolatileDisk(const VolatileDisk&) = delete;
  VolatileDisk& operator=(const VolatileDisk&) = delete;
  ~VolatileDisk();

  /// Writes the files as a cut now would leave them. `survives` is asked for each change that is not synced.
  void cut_power(const std::filesystem::path& database, const std::function<bool()>& survives) const;

  Watcher watcher;

 private:
  /// With no bytes, it truncates the file at `offset`.
  struct Change {
    std::size_t offset = 0;
    std::string bytes;

    void apply(std::string& content) const;
  };

  struct Image {
    File file;
    std::string suffix;
    std::string synced;
    std::vector<Change> unsynced;
    sqlite3_io_methods real;
    /// `real`, with the calls that change the file replaced.
    sqlite3_io_methods watched;
  };

  static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* out_flags);
  static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset);
  static int truncate(sqlite3_file* file, sqlite3_int64 size);
  static int sync(sqlite3_file* file, int flags);
  static Image& image_of(const sqlite3_file* file);

  std::string path_;
  sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs vfs_ = *real_;
  Image database_{.file = File::kDatabase};
  Image wal_{.file = File::kWal, .suffix = "-wal"};
};

}  // namespace riposte::test
