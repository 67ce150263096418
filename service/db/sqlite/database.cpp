#include "service/db/sqlite/database.hpp"

#include "resolver/core/text.hpp"
#include "service/db/sqlite/group_commit.hpp"
#include "service/db/sqlite/writer.hpp"

namespace riposte {
namespace {

/// Each holds a page cache, so those that a burst of reads opened are not all kept.
constexpr std::size_t kMostIdleReaders = 16;

class SqliteDatabase final : public Database {
 public:
  SqliteDatabase(const std::string& path, DatabaseUser user)
      : path_(path),
        writer_(path, user),
        commits_([this](const Work& work) { writer_.transact(work); }, [this] { writer_.checkpoint_early(); }) {}

  void start_write(const Work& work, Ended ended, std::size_t in_line) override {
    commits_.start(work, std::move(ended), in_line);
  }

 private:
  void run_write(const Work& work) override { commits_.write(work); }

  void run_read(const Work& work) override {
    const auto give_back = [this](SqliteConnection* used) {
      std::unique_ptr<SqliteConnection> reader{used};
      const std::lock_guard lock{mutex_};
      if (idle_readers_.size() < kMostIdleReaders) idle_readers_.push_back(std::move(reader));
    };
    const std::unique_ptr<SqliteConnection, decltype(give_back)> reader{take_reader().release(), give_back};
    reader->transact(work);
  }

  std::unique_ptr<SqliteConnection> take_reader() {
    if (const std::lock_guard lock{mutex_}; !idle_readers_.empty()) {
      auto reader = std::move(idle_readers_.back());
      idle_readers_.pop_back();
      return reader;
    }
    return std::make_unique<SqliteConnection>(path_, SqliteConnection::Access::kRead);
  }

  std::string path_;
  // Declared before the readers so that it closes last: only it can fold the WAL into the file.
  SqliteWriter writer_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<SqliteConnection>> idle_readers_;
  GroupCommit commits_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::string& path, DatabaseUser user) {
  try {
    return std::make_unique<SqliteDatabase>(path, user);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot use the database " + quote(path) + ": " + error.what());
  }
}

}  // namespace riposte
