#include "service/db/sqlite/file_locks.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "service/db/sql.hpp"

namespace riposte {
namespace {

enum LockedByte : off_t { kServiceByte, kTurnByte, kNextInLineByte };

constexpr std::chrono::microseconds kLockPollPause{500};

flock lock_on(LockedByte byte, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

bool try_lock(int file, LockedByte byte, short type = F_WRLCK) {
  flock lock = lock_on(byte, type);
  if (fcntl(file, F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw std::system_error(errno, std::generic_category(), "cannot lock it");
}

void unlock(int file, LockedByte byte) {
  flock lock = lock_on(byte, F_UNLCK);
  fcntl(file, F_OFD_SETLK, &lock);
}

bool lock_by(int file, LockedByte byte, std::chrono::steady_clock::time_point deadline) {
  while (!try_lock(file, byte)) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(kLockPollPause);
  }
  return true;
}

}  // namespace

FileLocks::Turn::Turn(const FileLocks& locks, std::chrono::milliseconds patience) : file_(locks.file_) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  // Whoever waits holds the place in line, so that a busy process cannot take turn after turn.
  const bool taken = lock_by(file_, kNextInLineByte, deadline) && lock_by(file_, kTurnByte, deadline);
  unlock(file_, kNextInLineByte);
  if (!taken) throw StoreUnavailable("database is locked by another riposte process");
}

FileLocks::Turn::~Turn() { unlock(file_, kTurnByte); }

FileLocks::FileLocks(const std::string& path, Access access)
    : file_(open(path.c_str(), (access == Access::kRead ? O_RDONLY : O_RDWR) | O_CLOEXEC)) {
  if (file_ >= 0) return;
  throw std::system_error(errno, std::generic_category(),
                          access == Access::kRead ? "cannot read it" : "cannot write to it");
}

FileLocks::~FileLocks() { close(file_); }

void FileLocks::claim_for_service() const {
  if (try_lock(file_, kServiceByte)) return;
  throw std::runtime_error(
      "another `riposte serve` is running on it, or a `riposte copy`; stop that one, or give this one its own --db");
}

void FileLocks::keep_from_service() const {
  if (!try_lock(file_, kServiceByte, F_RDLCK))
    throw std::runtime_error("`riposte serve` is running on the file; stop that first");
}

bool FileLocks::is_served_by_another() const {
  flock lock = lock_on(kServiceByte, F_WRLCK);
  return fcntl(file_, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

}  // namespace riposte
