#include "service/db/sqlite/backup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "resolver/core/text.hpp"
#include "service/base/entropy.hpp"
#include "service/db/sqlite/file_locks.hpp"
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
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) unlink((path + suffix).c_str());
  }

  std::string path;
};

/// Whoever could use the old file, or else its folder, must be able to use the new one.
void take_over_rights(const fs::path& from, const std::string& path) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) throw_errno();
  if (geteuid() == 0 && chown(path.c_str(), old.st_uid, old.st_gid) != 0) throw_errno();
  if (fs::is_regular_file(from)) fs::permissions(path, fs::status(from).permissions());
}

}  // namespace

std::uintmax_t back_up_sqlite(const std::string& path, const std::string& target) {
  const auto source = connect_as_it_is(path);
  try {
    const fs::path whole = fs::absolute(target);
    const PartialBackup partial{whole};
    // Unlike a copy of the pages, it leaves out the free space, and whatever was deleted there.
    source->execute("VACUUM INTO $1", {partial.path});
    const auto verdict = connect_as_it_is(partial.path)->text("PRAGMA quick_check(1)");
    if (verdict != "ok") throw std::runtime_error("the copy fails its check: " + verdict.value_or(""));
    sync_path(partial.path);
    fs::rename(partial.path, whole);
    sync_path(whole.parent_path());
    return fs::file_size(whole);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot back up to " + quote(target) + ": " + error.what());
  }
}

std::optional<std::string> restore_sqlite(const std::string& backup, const std::string& path,
                                          const std::function<void(const std::string& copy)>& amend) {
  // Declared first, since it must outlive every connection.
  std::optional<FileLocks> locks;
  try {
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    const bool replaces = fs::exists(target);
    if (replaces && fs::exists(backup) && fs::equivalent(backup, target))
      throw std::runtime_error("it is the database itself");
    std::optional<FileLocks::Turn> turn;
    if (replaces) {
      locks.emplace(target).keep_from_service();
      turn.emplace(*locks, std::chrono::seconds{5});
    }

    const PartialBackup copy{target};
    {
      const auto source = connect_as_it_is(backup);
      const auto verdict = source->text("PRAGMA integrity_check(1)");
      if (verdict != "ok") throw std::runtime_error("it is damaged: " + printable(verdict.value_or("")));
      source->execute("VACUUM INTO $1", {copy.path});
    }
    amend(copy.path);
    take_over_rights(replaces ? target : target.parent_path(), copy.path);
    sync_path(copy.path);

    // A link, so that there is a database under the old name at every moment. SQLite would apply the old WAL to the new
    // file, so that must be gone for good before the rename.
    const std::string kept = target.string() + ".replaced-" + new_id(system_time());
    if (replaces) fs::create_hard_link(target, kept);
    if (const std::string wal = target.string() + "-wal"; fs::exists(wal)) fs::rename(wal, kept + "-wal");
    fs::remove(target.string() + "-shm");
    sync_path(target.parent_path());
    fs::rename(copy.path, target);
    sync_path(target.parent_path());
    return replaces ? std::optional{kept} : std::nullopt;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot restore " + quote(backup) + ": " + error.what());
  }
}

}  // namespace riposte
