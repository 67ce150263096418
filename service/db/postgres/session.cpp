#include "service/db/postgres/session.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "resolver/core/text.hpp"

namespace riposte::postgres {
namespace {

using namespace std::string_view_literals;

constexpr int kBinary = 1;
constexpr int kWatcherSilenceSeconds = 5;
/// Past the statement timeout, so that it is met only when the server itself is stuck.
constexpr int kSilenceSeconds = 40;

/// Every query is written for an index, as SQLite runs it, and keeps to one even while its table is small. A long
/// transaction would keep the queue's dead rows from being cleared.
constexpr std::string_view kCommonSettings =
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off; "
    "SET enable_sort = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off; "
    "SET max_parallel_workers_per_gather = 0; SET statement_timeout = '30s'; SET client_encoding = 'UTF8'; "
    "SET default_transaction_isolation = 'read committed'; SET idle_session_timeout = 0; "
    "SET idle_in_transaction_session_timeout = '60s'; ";

std::string settings_for(Session::Role role) {
  std::string sql{kCommonSettings};
  if (role == Session::Role::kMigrator) sql += "SET statement_timeout = 0; SET lock_timeout = 0";
  return sql;
}

std::string first_line(std::string_view message) { return printable(message.substr(0, message.find('\n'))); }

/// Throws StoreUnavailable if the failure may pass. The message's detail is left out, since it quotes stored values.
Session::Refusal refusal_of(const PGresult& result) {
  const char* state = PQresultErrorField(&result, PG_DIAG_SQLSTATE);
  if (state == nullptr) throw StoreUnavailable(first_line(PQresultErrorMessage(&result)));
  std::string cause = first_line(PQresultErrorField(&result, PG_DIAG_MESSAGE_PRIMARY));
  if (state == "55P03"sv || state == "40P01"sv) return {std::move(cause), true};
  // A lost connection, a server that is now a standby, an idle transaction, a conflict with recovery, a full disk, a
  // shutdown or a statement's timeout, and an I/O error.
  for (const std::string_view passing : {"08", "25006", "25P03", "40", "53", "57", "58"}) {
    if (std::string_view{state}.starts_with(passing)) throw StoreUnavailable(cause);
  }
  return {std::move(cause)};
}

std::string backend_of(PGconn* link) {
  const ResultPointer result{PQexec(link, "SELECT pg_backend_pid()")};
  if (PQresultStatus(result.get()) != PGRES_TUPLES_OK) throw StoreUnavailable(first_line(PQerrorMessage(link)));
  return PQgetvalue(result.get(), 0, 0);
}

}  // namespace

Session::Session(const Server& server, Role role) : server_(server), role_(role), link_(connect()) {
  refuse_shared_session();
  PQsetNoticeReceiver(
      link_.get(),
      [](void* warned, const PGresult* notice) {
        const char* severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
        const char* function = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
        if (severity == nullptr || function == nullptr) return;
        // It has no code of its own, and its message is translated.
        *static_cast<bool*>(warned) |= severity == "WARNING"sv && function == "SyncRepWaitForLSN"sv;
      },
      &skipped_standby_);
  require(static_cast<int>(PQsetnonblocking(link_.get(), 1) == 0));
  script(settings_for(role));
}

Session::Link Session::connect() const {
  // The URL comes last, so that its options replace these.
  const std::array<const char*, 8> keys{
      "fallback_application_name", "connect_timeout",      "keepalives_idle", "keepalives_interval",
      "tcp_user_timeout",          "target_session_attrs", "dbname",          nullptr};
  const std::array<const char*, 8> values{
      "riposte", "5", "10", "5", "30000", server_.read_only() ? "any" : "read-write", server_.url().c_str(), nullptr};
  Link link{PQconnectdbParams(keys.data(), values.data(), 1)};
  if (PQstatus(link.get()) != CONNECTION_OK) throw StoreUnavailable(first_line(PQerrorMessage(link.get())));
  return link;
}

/// Settings, prepared statements and LISTEN all need a session of their own.
void Session::refuse_shared_session() const {
  if (server_.gives_own_sessions) return;
  const std::string own = backend_of(link_.get());
  // A pooler makes up the process id that it announces. In session mode it still keeps its clients apart.
  if (own != std::to_string(PQbackendPID(link_.get()))) {
    const Link other = connect();
    if (backend_of(other.get()) == own || backend_of(link_.get()) != own) {
      throw std::runtime_error(
          "it is behind a pooler that shares sessions, such as PgBouncer in transaction mode; connect directly, or set "
          "pool_mode = session for it");
    }
  }
  server_.gives_own_sessions = true;
}

std::optional<Session::Refusal> Session::run(const std::vector<Statement>& statements, bool commits) {
  is_committing_ = commits;
  drop_posted();
  return receive(statements, send(statements));
}

void Session::post(Statement statement) {
  drop_posted();
  posted_.push_back(std::move(statement));
  posted_is_new_ = send(posted_);
}

void Session::drop_posted() {
  if (!posted_.empty()) receive(std::exchange(posted_, {}), posted_is_new_);
}

void Session::script(const std::string& sql) {
  drop_posted();
  require(PQexitPipelineMode(link_.get()));
  require(PQsendQuery(link_.get(), sql.c_str()));
  while (PQflush(link_.get()) == 1) wait_for(POLLIN | POLLOUT);
  std::string cause;
  while (const ResultPointer result = next_result()) {
    if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR) cause = refusal_of(*result).cause;
  }
  require(PQenterPipelineMode(link_.get()));
  if (!cause.empty()) throw std::runtime_error(cause);
}

bool Session::is_open() const {
  pollfd watched{.fd = socket(), .events = POLLRDHUP};
  return PQstatus(link_.get()) == CONNECTION_OK && poll(&watched, 1, 0) == 0;
}

std::vector<std::string> Session::notifications() {
  require(PQconsumeInput(link_.get()));
  std::vector<std::string> payloads;
  while (const std::unique_ptr<PGnotify, decltype(&PQfreemem)> heard{PQnotifies(link_.get()), PQfreemem}) {
    if (heard->be_pid != PQbackendPID(link_.get())) payloads.emplace_back(heard->extra);
  }
  return payloads;
}

std::vector<bool> Session::send(const std::vector<Statement>& statements) {
  std::vector<bool> is_new;
  std::vector<const char*> values;
  std::vector<int> formats;
  for (const Statement& statement : statements) {
    const auto count = static_cast<int>(statement.types.size());
    const auto [entry, added] = prepared_.try_emplace(statement.shape());
    std::string& name = entry->second;
    is_new.push_back(added);
    if (added) {
      name = std::to_string(++names_given_);
      require(PQsendPrepare(link_.get(), name.c_str(), statement.sql.c_str(), count, statement.types.data()));
    }
    values.clear();
    const char* next = statement.bytes.data();
    for (int i = 0; i < count; next += statement.lengths[i++])
      values.push_back(statement.types[i] == 0 ? nullptr : next);
    formats.resize(count, kBinary);
    require(PQsendQueryPrepared(link_.get(), name.c_str(), count, values.data(), statement.lengths.data(),
                                formats.data(), kBinary));
  }
  require(PQpipelineSync(link_.get()));
  // It reads as it writes, or both ends could fill their buffers and wait for ever.
  while (PQflush(link_.get()) == 1) wait_for(POLLIN | POLLOUT);
  return is_new;
}

std::optional<Session::Refusal> Session::receive(const std::vector<Statement>& statements,
                                                 const std::vector<bool>& is_new) {
  std::optional<Refusal> refusal;
  // Null if it failed or was passed over.
  const auto outcome = [&] {
    ResultPointer result = next_result();
    require(static_cast<int>(result != nullptr));
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_FATAL_ERROR) {
      Refusal found = refusal_of(*result);
      if (!refusal) refusal = std::move(found);
    }
    // A null ends each statement's results.
    next_result();
    return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK ? std::move(result) : nullptr;
  };
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Statement& statement = statements[i];
    if (is_new[i] && !outcome()) prepared_.erase(statement.shape());
    ResultPointer result = outcome();
    if (statement.answer) *statement.answer = std::move(result);
  }
  ResultPointer end = next_result();
  if (end && PQresultStatus(end.get()) == PGRES_FATAL_ERROR) throw StoreUnavailable(refusal_of(*end).cause);
  require(static_cast<int>(end && PQresultStatus(end.get()) == PGRES_PIPELINE_SYNC));
  // A commit whose wait was cancelled succeeds, with only a warning.
  if (skipped_standby_) throw StoreUnavailable(std::string{kNoStandby});
  return refusal;
}

ResultPointer Session::next_result() {
  while (PQisBusy(link_.get()) == 1) wait_for(POLLIN);
  return ResultPointer{PQgetResult(link_.get())};
}

void Session::wait_for(short events) {
  const bool watches = role_ == Role::kWatcher;
  pollfd watched{.fd = socket(), .events = events};
  for (int seconds = 1; poll(&watched, 1, 1'000) <= 0; ++seconds) {
    if (role_ == Role::kMigrator) continue;
    if (is_committing_ && server_.lacks_standby) throw StoreUnavailable(std::string{kNoStandby});
    if (seconds >= (watches ? kWatcherSilenceSeconds : kSilenceSeconds) || (server_.is_down && !watches)) {
      throw StoreUnavailable("the server does not answer");
    }
  }
  require(PQconsumeInput(link_.get()));
}

void Session::require(int succeeded) const {
  if (succeeded != 1) throw StoreUnavailable(first_line(PQerrorMessage(link_.get())));
}

}  // namespace riposte::postgres
