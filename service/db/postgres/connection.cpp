#include "service/db/postgres/connection.hpp"

namespace riposte::postgres {
namespace {

Lookup counters_lookup() { return {"SELECT name, last FROM counters", {}}; }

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
  const auto under_lock = [&] {
    // At READ COMMITTED, each statement after the lock sees all that the writers before it committed.
    queue_.emplace_back("BEGIN");
    // Set for each transaction, since a pooler may hand over a session that another client has changed.
    queue_.emplace_back(
        "SELECT set_config('synchronous_commit', 'on', true) "
        "WHERE current_setting('synchronous_commit') <> 'remote_apply'");
    queue_.emplace_back("SELECT pg_advisory_xact_lock($1)", SqlValues{kWriteLock});
    if (session_.role() == Session::Role::kWriter) foresee(counters_lookup());
    work(*this);
    for (const auto& [table, last] : counters_)
      send("UPDATE counters SET last = $2 WHERE name = $1", {table, last}, {});
    // A commit that changes no row waits for no standby, yet its answer may rest on a write that the standby lacks.
    if (counters_.empty() && session_.role() == Session::Role::kWriter)
      send("UPDATE riposte_format SET format = format", {}, {});
    if (must_check_) flush();
    const Answer commit = ask(Statement{"COMMIT"});
    flush();
    // That is how COMMIT answers in a transaction that has failed.
    if (std::string_view{PQcmdStatus(commit->get())} == "ROLLBACK") throw std::logic_error("a failed write went on");
  };
  guarded(under_lock, "ROLLBACK");
}

void PipelinedConnection::run_bare(const Database::Work& work) {
  guarded([&] { work(*this); }, "");
}

void PipelinedConnection::guarded(const std::function<void()>& work, std::string_view undo) {
  std::exception_ptr failure;
  try {
    work();
  } catch (const StoreUnavailable&) {
    // Its owner closes it, which rolls back.
    is_lost_ = true;
    failure = std::current_exception();
  } catch (...) {
    failure = std::current_exception();
  }
  queue_.clear();
  attempts_.clear();
  counters_.clear();
  must_check_ = false;
  forget_all();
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
  forget_all();
  session_.script(sql);
}

std::int64_t PipelinedConnection::each(std::string_view sql, const SqlValues& values, const Visitor& visit) {
  const Answer answer = ask(Statement{sql, values});
  if (!sql.starts_with("SELECT")) {
    ++writes_;
    forget_all();
  }
  flush();
  visit_rows(**answer, visit);
  return rows_changed(**answer);
}

std::exception_ptr PipelinedConnection::attempt(const std::function<void()>& work) {
  const auto counters_before = counters_;
  const std::int64_t writes_before = writes_;
  attempts_.push_back({.start = queue_.size()});
  std::exception_ptr failure;
  try {
    work();
  } catch (const StoreUnavailable&) {
    throw;
  } catch (...) {
    failure = std::current_exception();
  }
  const Attempt ended = attempts_.back();
  attempts_.pop_back();
  if (failure) {
    queue_.erase(queue_.begin() + static_cast<std::ptrdiff_t>(ended.start), queue_.end());
    if (ended.has_savepoint) queue_.emplace_back("ROLLBACK TO attempt");
    if (writes_ != writes_before) forget_all();
    counters_ = counters_before;
  }
  if (ended.has_savepoint) queue_.emplace_back("RELEASE attempt");
  return failure;
}

void PipelinedConnection::send(std::string_view sql, const SqlValues& values, std::initializer_list<Lookup> stale) {
  ++writes_;
  queue_.emplace_back(sql, values);
  for (const Lookup& lookup : stale) answers_.erase(Statement{lookup.sql, lookup.values}.identity());
}

void PipelinedConnection::send_for_one_row(std::string_view sql, const SqlValues& values,
                                           std::initializer_list<Lookup> stale) {
  send(sql, values, stale);
  queue_.back().must_change_one_row = must_check_ = true;
}

std::int64_t PipelinedConnection::insert_next(std::string_view table, std::string_view sql, SqlValues values) {
  // A sequence would cost a round trip for each number, and leave gaps in the search index's blocks.
  if (!counters_.contains(table)) {
    recall(counters_lookup(), [&](const Row& row) {
      if (row.text(0) == table) counters_.emplace(table, row.integer(1));
    });
  }
  const std::int64_t seq = ++counters_.at(std::string{table});
  values.front() = seq;
  send(sql, values, {});
  return seq;
}

std::int64_t PipelinedConnection::last_seq(std::string_view table) {
  return integer("SELECT last FROM counters WHERE name = $1", {table}).value();
}

void PipelinedConnection::flush() {
  if (is_lost_) throw StoreUnavailable("the connection was lost");
  if (queue_.empty()) return;
  std::size_t savepoints = 0;
  // Statements before this place belong to writes that have already returned.
  std::size_t own_start = 0;
  for (Attempt& open : attempts_) {
    if (std::exchange(open.has_savepoint, true)) continue;
    own_start = std::exchange(open.start, 0) + savepoints++;
    queue_.emplace(queue_.begin() + static_cast<std::ptrdiff_t>(own_start), "SAVEPOINT attempt");
  }
  has_sent_ = is_lost_ = true;
  must_check_ = false;
  const auto refusal = session_.run(std::exchange(queue_, {}));
  is_lost_ = false;
  if (!refusal) return;
  forget_all();
  if (refusal->index < own_start) throw StoreUnavailable(refusal->cause);
  throw std::runtime_error(refusal->cause);
}

void PipelinedConnection::foresee(const Lookup& lookup) { remembered(lookup); }

void PipelinedConnection::recall(const Lookup& lookup, const Visitor& visit) {
  const Answer answer = remembered(lookup);
  if (!*answer) flush();
  visit_rows(**answer, visit);
}

PipelinedConnection::Answer PipelinedConnection::remembered(const Lookup& lookup) {
  Statement statement{lookup.sql, lookup.values};
  Answer& answer = answers_[statement.identity()];
  // One that is empty, and that no queued statement shares, was dropped with a failed attempt.
  if (!answer || (!*answer && answer.use_count() == 1)) answer = ask(std::move(statement));
  return answer;
}

PipelinedConnection::Answer PipelinedConnection::ask(Statement statement) {
  statement.answer = std::make_shared<ResultPointer>();
  return queue_.emplace_back(std::move(statement)).answer;
}

std::any* PipelinedConnection::note_slot(std::string_view name, std::int64_t id) {
  return &notes_[{std::string{name}, id}];
}

void PipelinedConnection::forget_all() {
  answers_.clear();
  notes_.clear();
}

}  // namespace riposte::postgres
