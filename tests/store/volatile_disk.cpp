#include "tests/store/volatile_disk.hpp"

#include <fstream>

namespace riposte::test {
namespace {

constexpr std::size_t kSectorBytes = 512;

VolatileDisk* the_disk = nullptr;

}  // namespace

VolatileDisk::VolatileDisk(const std::filesystem::path& database) : path_(std::filesystem::weakly_canonical(database)) {
  the_disk = this;
  vfs_.zName = "volatile";
  vfs_.xOpen = open;
  sqlite3_vfs_register(&vfs_, 1);
}

VolatileDisk::~VolatileDisk() {
  sqlite3_vfs_unregister(&vfs_);
  sqlite3_vfs_register(real_, 1);
}

void VolatileDisk::Change::apply(std::string& content) const {
  content.resize(bytes.empty() ? offset : std::max(content.size(), offset + bytes.size()));
  content.replace(offset, bytes.size(), bytes);
}

void VolatileDisk::cut_power(const std::filesystem::path& database, const std::function<bool()>& survives) const {
  for (const Image* image : {&database_, &wal_}) {
    std::string content = image->synced;
    for (const Change& change : image->unsynced) {
      if (survives()) change.apply(content);
    }
    std::ofstream{database.string() + image->suffix, std::ios::binary} << content;
  }
}

int VolatileDisk::open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* out_flags) {
  const int status = the_disk->real_->xOpen(the_disk->real_, name, file, flags, out_flags);
  for (Image* image : {&the_disk->database_, &the_disk->wal_}) {
    if (status != SQLITE_OK || name == nullptr || name != the_disk->path_ + image->suffix) continue;
    if (image->real.xWrite == nullptr) {
      image->real = image->watched = *file->pMethods;
      image->watched.xWrite = write;
      image->watched.xTruncate = truncate;
      image->watched.xSync = sync;
    }
    file->pMethods = &image->watched;
  }
  return status;
}

VolatileDisk::Image& VolatileDisk::image_of(const sqlite3_file* file) {
  return file->pMethods == &the_disk->wal_.watched ? the_disk->wal_ : the_disk->database_;
}

int VolatileDisk::write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  Image& image = image_of(file);
  if (the_disk->watcher) the_disk->watcher(image.file, false);
  const std::string_view written{static_cast<const char*>(bytes), static_cast<std::size_t>(size)};
  for (std::size_t done = 0; done < written.size(); done += image.unsynced.back().bytes.size()) {
    const std::size_t at = offset + done;
    image.unsynced.push_back({at, std::string{written.substr(done, kSectorBytes - at % kSectorBytes)}});
  }
  return image.real.xWrite(file, bytes, size, offset);
}

int VolatileDisk::truncate(sqlite3_file* file, sqlite3_int64 size) {
  Image& image = image_of(file);
  image.unsynced.push_back({.offset = static_cast<std::size_t>(size)});
  return image.real.xTruncate(file, size);
}

int VolatileDisk::sync(sqlite3_file* file, int /*flags*/) {
  Image& image = image_of(file);
  if (the_disk->watcher) the_disk->watcher(image.file, true);
  for (const Change& change : image.unsynced) change.apply(image.synced);
  image.unsynced.clear();
  return SQLITE_OK;
}

}  // namespace riposte::test
