#include "service/jobs/job_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace riposte::store {
namespace {

/// Jobs of the kind `$2` at the time `$3`. One that has far more than its pause left to wait was queued before the
/// clock stepped back.
constexpr std::string_view kDue = "kind = $2 AND (run_at <= $3 OR run_at > $3 + 2 * pause)";

Job read_job(const Row& row) {
  return {.id = row.integer(0), .subject = row.text(1), .failures = row.integer(2), .turn = row.integer(3)};
}

Lookup claim_lookup(const Job& job) {
  // A finished job's id may be given to another, so the subject is compared too.
  return {"SELECT 1 FROM jobs WHERE id = $1 AND turn = $2 AND subject = $3", {job.id, job.turn, job.subject}};
}

}  // namespace

void enqueue_job(Connection& db, std::string_view kind, std::string_view subject, Time now,
                 std::chrono::milliseconds pause) {
  db.send("INSERT INTO jobs (kind, subject, run_at, pause) VALUES ($1, $2, $3, $4)",
          {kind, subject, now + pause, pause.count()});
}

void schedule_job(Connection& db, std::string_view kind, std::string_view subject, Time date) {
  db.send("INSERT INTO jobs (kind, subject, run_at) VALUES ($1, $2, $3)", {kind, subject, date});
}

std::vector<Job> due_jobs(Connection& db, std::string_view kind, Time now, std::int64_t limit) {
  static const std::string sql =
      fmt::format("SELECT id, subject, failures, turn FROM jobs WHERE {} ORDER BY run_at, id LIMIT $1", kDue);
  return db.all(sql, {limit, kind, now}, read_job);
}

std::vector<Job> claim_jobs(Cluster& cluster, std::string_view kind, Time now, std::int64_t limit,
                            const std::set<std::int64_t>& busy) {
  static const std::string sql = fmt::format(
      "WITH due AS (SELECT id FROM jobs WHERE {} AND "
      "id <> ALL ((SELECT $5::bigint[])::bigint[]) AND {} ORDER BY run_at, id LIMIT $4 FOR UPDATE SKIP LOCKED), "
      "taken AS (UPDATE jobs SET holder = $1, turn = turn + (holder <> $1 IS TRUE)::int FROM due "
      "WHERE jobs.id = due.id RETURNING jobs.*) SELECT id, subject, failures, turn FROM taken ORDER BY run_at, id",
      kDue, Cluster::kUnheld);
  std::vector<Job> jobs;
  cluster.claim(sql, {cluster.id(), kind, now, limit, fmt::format("{{{}}}", fmt::join(busy, ","))},
                [&](const Row& row) { jobs.push_back(read_job(row)); });
  return jobs;
}

JobBacklog job_backlog(Connection& db, std::string_view kind, Time now) {
  static const std::string sql = fmt::format("SELECT count(*), coalesce(min(run_at), $1) FROM jobs WHERE {}", kDue);
  return *db.one(sql, {now, kind, now}, [](const Row& row) { return JobBacklog{row.integer(0), row.time(1)}; });
}

std::int64_t count_jobs(Connection& db, std::string_view kind) {
  return *db.integer("SELECT count(*) FROM jobs WHERE kind = $1", {kind});
}

void foresee_job(Connection& db, const Job& job) { db.foresee(claim_lookup(job)); }

bool holds_job(Connection& db, const Job& job) { return db.integer(claim_lookup(job)).has_value(); }

void delete_job(Connection& db, const Job& job) {
  db.send("DELETE FROM jobs WHERE id = $1", {job.id}, {claim_lookup(job)});
}

void delete_jobs_about(Connection& db, std::string_view kind, std::string_view subject) {
  db.execute("DELETE FROM jobs WHERE kind = $1 AND subject = $2", {kind, subject});
}

void requeue_job(Connection& db, const Job& job, Time now, std::chrono::milliseconds pause, std::int64_t failures) {
  db.send("UPDATE jobs SET run_at = $2, pause = $3, failures = $4, turn = turn + 1 WHERE id = $1",
          {job.id, now + pause, pause.count(), failures}, {claim_lookup(job)});
}

}  // namespace riposte::store
