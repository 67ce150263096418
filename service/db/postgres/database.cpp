#include "service/db/postgres/database.hpp"

#include "service/db/group_commit.hpp"
#include "service/db/postgres/migrate.hpp"
#include "service/db/postgres/node.hpp"
#include "service/db/postgres/pool.hpp"

namespace riposte {
namespace postgres {
namespace {

class SharedDatabase final : public Database {
 public:
  SharedDatabase(const std::string& url, bool read_only, DatabaseUser user)
      : server_(url, read_only), pool_(server_), commits_([this](const Work& work) { transact(work); }) {
    try {
      if (read_only) {
        read(check_migrated);
      } else {
        PipelinedConnection connection{server_, Session::Role::kMigrator};
        connection.write([&](Connection& /*same*/) { migrate(connection, user); });
      }
      if (glance(is_half_copied)) throw std::runtime_error("a copy into it is unfinished; run `riposte copy` again");
    } catch (const std::runtime_error& error) {
      throw std::runtime_error("cannot use the database " + server_.name() + ": " + error.what());
    }
  }

  Cluster* join(const ClusterSettings& settings) override {
    pool_.set_size(settings.most_readers);
    // Now, before the readers can take every connection that the server allows.
    reconnected(writer_, server_, Session::Role::kWriter);
    node_ = start_node(server_, pool_, std::chrono::seconds{settings.lease_seconds});
    return node_.get();
  }

  void await_durable() override {
    commits_.write([](Connection& /*db*/) {});
  }

 private:
  void run_read(const Work& work) override {
    pool_.lend([&](PipelinedConnection& connection) { connection.read(work); });
  }
  void run_glance(const Work& work) override {
    pool_.lend([&](PipelinedConnection& connection) { connection.run_bare(work); });
  }
  void run_write(const Work& work) override { commits_.write(work); }
  void run_foreseen_write(const Work& work, const Work& foresee) override { commits_.write(work, foresee); }

  void transact(const Work& work) {
    if (server_.read_only()) throw std::logic_error("the database was opened only to read");
    if (server_.lacks_standby) throw StoreUnavailable(std::string{kNoStandby});
    try {
      reconnected(writer_, server_, Session::Role::kWriter).write(work);
    } catch (const StoreUnavailable&) {
      // The server may be at its limit of connections.
      if (!writer_) pool_.close_idle();
      // At once, since it may still hold the write lock.
      writer_.reset();
      throw;
    }
  }

  Server server_;
  Pool pool_;
  std::unique_ptr<PipelinedConnection> writer_;
  std::unique_ptr<Cluster> node_;
  GroupCommit commits_;
};

}  // namespace
}  // namespace postgres

std::unique_ptr<Database> open_postgres(const std::string& url, DatabaseUser user) {
  return std::make_unique<postgres::SharedDatabase>(url, false, user);
}

std::unique_ptr<Database> open_postgres_read_only(const std::string& url) {
  return std::make_unique<postgres::SharedDatabase>(url, true, DatabaseUser::kCommand);
}

}  // namespace riposte
