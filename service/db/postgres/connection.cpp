#include "service/db/postgres/connection.hpp"

#include <fmt/format.h>

namespace riposte::postgres {
namespace {

/// A write that waits holds its own locks and a connection, so it soon lets go and tries again.
constexpr std::chrono::milliseconds kLockPatience{100};
/// A plan made while a table was nearly empty may walk all of it, and PostgreSQL keeps it until the table is next
/// analysed. So plans are made again this often.
constexpr int kUsesOfOnePlan = 256;

std::string sequence_of(std::string_view table) { return fmt::format("{}_seq_seq", table); }

}  // namespace

void PipelinedConnection::read(const Database::Work& work) {
  const auto on_snapshot = [&] {
    queue_.emplace_back("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    work(*this);
    if (has_sent_) session_.post(Statement{"COMMIT"});
  };
  guarded(on_snapshot, "ROLLBACK");
}

void PipelinedConnection::write(const Database::Work& work) {
  // Set for each transaction, since reads share the session, and a pooler may hand over one that was changed.
  constexpr std::string_view kSynchronous =
      "CASE WHEN current_setting('synchronous_commit') <> 'remote_apply' "
      "THEN set_config('synchronous_commit', 'on', true) END";
  static const std::string alone = fmt::format("SELECT {}, pg_advisory_xact_lock({})", kSynchronous, kWriteLock);
  static const std::string beside_others = fmt::format(
      "SELECT {}, set_config('idle_in_transaction_session_timeout', '{}s', true), "
      "set_config('lock_timeout', '{}ms', true), pg_advisory_xact_lock_shared({})",
      kSynchronous, kWriterPatience.count(), kLockPatience.count(), kWriteLock);
  const auto in_transaction = [&] {
    is_writing_ = true;
    queue_.emplace_back("BEGIN");
    queue_.emplace_back(session_.role() == Session::Role::kMigrator ? alone : beside_others);
    work(*this);
    // A commit that logs nothing waits for no standby, yet its answer may rest on a write that the standby lacks.
    queue_.emplace_back(
        "SELECT pg_logical_emit_message(true, 'riposte', '') WHERE pg_current_xact_id_if_assigned() IS NULL");
    const Answer commit = ask(Statement{"COMMIT"});
    flush();
    // That is how COMMIT answers in a transaction that has failed.
    if (std::string_view{PQcmdStatus(commit->get())} == "ROLLBACK") throw std::logic_error("a failed write went on");
  };
  guarded(in_transaction, "ROLLBACK");
}

void PipelinedConnection::run_bare(const Database::Work& work) {
  guarded(
      [&] {
        work(*this);
        flush();
      },
      "");
}

void PipelinedConnection::guarded(const std::function<void()>& work, std::string_view undo) {
  std::exception_ptr failure;
  try {
    if (++uses_ % kUsesOfOnePlan == 0) session_.run({Statement{"DISCARD PLANS"}}, false);
    work();
  } catch (const StoreBusy&) {
    failure = std::current_exception();
  } catch (const StoreUnavailable&) {
    // Its owner closes it, which rolls back.
    is_lost_ = true;
    failure = std::current_exception();
  } catch (...) {
    failure = std::current_exception();
  }
  queue_.clear();
  locks_.clear();
  reserves_.clear();
  is_writing_ = false;
  const bool was_begun = std::exchange(has_sent_, false);
  if (!failure) return;
  if (was_begun && !is_lost_ && !undo.empty()) {
    is_lost_ = true;
    session_.post(Statement{undo});
    is_lost_ = false;
  }
  std::rethrow_exception(failure);
}

void PipelinedConnection::script(const std::string& sql) {
  flush();
  session_.script(sql);
}

std::int64_t PipelinedConnection::each(std::string_view sql, const SqlValues& values, const Visitor& visit) {
  const Answer answer = ask(Statement{sql, values});
  flush();
  visit_rows(**answer, visit);
  return rows_changed(**answer);
}

void PipelinedConnection::send(std::string_view sql, const SqlValues& values) { queue_.emplace_back(sql, values); }

void PipelinedConnection::lock(std::string_view name, LockMode mode) {
  const auto held = locks_.find(name);
  if (!is_writing_ || (held != locks_.end() && held->second <= mode)) return;
  locks_.insert_or_assign(std::string{name}, mode);
  // The table's id keeps apart the locks of two schemas in one database.
  send(mode == LockMode::kAlone
           ? "SELECT pg_advisory_xact_lock(hashtextextended($1, 'riposte_format'::regclass::oid::bigint))"
           : "SELECT pg_advisory_xact_lock_shared(hashtextextended($1, 'riposte_format'::regclass::oid::bigint))",
       {name});
}

// Before it draws, a write takes a shared lock whose key is the sequence and the low bits of its last number. All its
// own numbers are higher, so `horizon` can read from the locks which numbers may still come.

void PipelinedConnection::reserve(std::string_view table, std::int64_t count) {
  if (count == 0) return;
  const std::string sequence = sequence_of(table);
  send(fmt::format("SELECT pg_advisory_xact_lock_shared('{0}'::regclass::oid::int, "
                   "coalesce(pg_sequence_last_value('{0}'), 0)::bit(32)::int)",
                   sequence),
       {});
  const Statement draw{fmt::format("SELECT nextval('{}') FROM generate_series(1, $1)", sequence), {count}};
  reserves_.insert_or_assign(std::string{table}, Reserve{ask(draw), static_cast<int>(count)});
}

std::int64_t PipelinedConnection::horizon(std::string_view table, std::int64_t last) {
  std::int32_t furthest_back = 0;
  each(
      "SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = $1::regclass::oid "
      "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())",
      {sequence_of(table)}, [&](const Row& row) {
        furthest_back = std::max(furthest_back, static_cast<std::int32_t>(last - row.integer(0)));
      });
  return last - furthest_back;
}

std::int64_t PipelinedConnection::insert_next(std::string_view table, std::string_view sql, SqlValues values) {
  if (const auto found = reserves_.find(table); found == reserves_.end() || found->second.used == found->second.count)
    reserve(table, 1);
  Reserve& reserved = reserves_.find(table)->second;
  if (!*reserved.numbers) flush();
  const std::int64_t seq = integer_at(**reserved.numbers, reserved.used++);
  values.front() = seq;
  send(sql, values);
  return seq;
}

std::int64_t PipelinedConnection::last_seq(std::string_view table) {
  return integer("SELECT pg_sequence_last_value($1::regclass)", {sequence_of(table)}).value();
}

void PipelinedConnection::flush() {
  if (is_lost_) throw StoreUnavailable("the connection was lost");
  if (queue_.empty()) return;
  has_sent_ = is_lost_ = true;
  const auto refusal = session_.run(std::exchange(queue_, {}), is_writing_);
  is_lost_ = false;
  if (refusal && refusal->is_busy) throw StoreBusy(refusal->cause);
  if (refusal) throw std::runtime_error(refusal->cause);
}

PipelinedConnection::Answer PipelinedConnection::ask(Statement statement) {
  statement.answer = std::make_shared<ResultPointer>();
  return queue_.emplace_back(std::move(statement)).answer;
}

}  // namespace riposte::postgres
