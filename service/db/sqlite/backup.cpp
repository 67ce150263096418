#include "service/db/sqlite/backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "resolver/core/text.hpp"
#include "service/db/sqlite/read_only.hpp"

namespace riposte {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(int code = errno) { throw std::system_error(code, std::generic_category()); }

void sync_path(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw_errno();
  const int failure = fsync(file) == 0 ? 0 : errno;
  close(file);
  if (failure != 0) throw_errno(failure);
}

/// An empty file beside the target, which is removed unless it has been renamed.
struct PartialBackup {
  explicit PartialBackup(const fs::path& target) : path(target.string() + ".partial-XXXXXX") {
    const int file = mkstemp(path.data());
    if (file < 0) throw_errno();
    close(file);
  }
  PartialBackup(const PartialBackup&) = delete;
  PartialBackup& operator=(const PartialBackup&) = delete;
  ~PartialBackup() {
    unlink(path.c_str());
    unlink((path + "-journal").c_str());
  }

  std::string path;
};

}  // namespace

std::uintmax_t back_up_sqlite(const std::string& path, const std::string& target) {
  const auto source = connect_read_only(path);
  try {
    const fs::path whole = fs::absolute(target);
    const PartialBackup partial{whole};
    // Unlike a copy of the pages, it leaves out the free space, and whatever was deleted there.
    source->execute("VACUUM INTO $1", {partial.path});
    const auto verdict = connect_read_only(partial.path)->text("PRAGMA quick_check(1)");
    if (verdict != "ok") throw std::runtime_error("the copy fails its check: " + verdict.value_or(""));
    sync_path(partial.path);
    fs::rename(partial.path, whole);
    sync_path(whole.parent_path());
    return fs::file_size(whole);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot back up to " + quote(target) + ": " + error.what());
  }
}

}  // namespace riposte
