#include "service/jobs/job_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

namespace riposte::store {
namespace {

/// Jobs of the kind `$2` at the time `$3`. One that has far more than its pause left to wait was queued before the
/// clock stepped back.
constexpr std::string_view kDue = "kind = $2 AND (run_at <= $3 OR run_at > $3 + 2 * pause)";

Job read_job(const Row& row) {
  return {.id = row.integer(0),
          .subject = row.text(1),
          .failures = row.integer(2),
          .turn = row.integer(3),
          .owner = row.integer(4)};
}

}  // namespace

void enqueue_job(Connection& db, std::string_view kind, std::string_view subject, Time now,
                 std::chrono::milliseconds pause, std::int64_t owner) {
  db.send("INSERT INTO jobs (kind, subject, run_at, pause, owner) VALUES ($1, $2, $3, $4, $5)",
          {kind, subject, now + pause, pause.count(), owner});
}

void schedule_job(Connection& db, std::string_view kind, std::string_view subject, Time date) {
  db.send("INSERT INTO jobs (kind, subject, run_at) VALUES ($1, $2, $3)", {kind, subject, date});
}

std::set<std::string, std::less<>> due_kinds(Connection& db, Time now) {
  std::set<std::string, std::less<>> kinds;
  // It steps from one kind to the next in the index, where DISTINCT would read every job.
  db.each(
      "WITH RECURSIVE kinds(name) AS (SELECT min(kind) FROM jobs UNION ALL "
      "SELECT (SELECT min(kind) FROM jobs WHERE kind > name) FROM kinds WHERE name IS NOT NULL) "
      "SELECT name FROM kinds WHERE EXISTS "
      "(SELECT 1 FROM jobs WHERE kind = name AND (run_at <= $1 OR run_at > $1 + 2 * pause))",
      {now}, [&](const Row& row) { kinds.insert(row.text(0)); });
  return kinds;
}

std::vector<Job> due_jobs(Connection& db, const JobsWanted& wanted) {
  static const std::string sql = fmt::format(
      "SELECT id, subject, failures, turn, owner FROM jobs WHERE {} AND owner > $4 AND NOT id = ANY($5) "
      "ORDER BY owner, run_at, id LIMIT $1",
      kDue);
  return db.all(sql, {wanted.limit, wanted.kind, wanted.now, wanted.after_owner, wanted.busy}, read_job);
}

std::vector<Job> claim_jobs(Cluster& cluster, const JobsWanted& wanted) {
  static const std::string sql = fmt::format(
      "WITH due AS (SELECT id FROM jobs WHERE {} AND owner > $6 AND id <> ALL ((SELECT $5)::bigint[]) AND {} "
      "ORDER BY owner, run_at, id LIMIT $4 FOR UPDATE SKIP LOCKED), "
      "taken AS (UPDATE jobs SET holder = $1, turn = turn + (holder <> $1 IS TRUE)::int FROM due "
      "WHERE jobs.id = due.id RETURNING jobs.*) "
      "SELECT id, subject, failures, turn, owner FROM taken ORDER BY owner, run_at, id",
      kDue, Cluster::kUnheld);
  std::vector<Job> jobs;
  cluster.claim(sql, {cluster.id(), wanted.kind, wanted.now, wanted.limit, wanted.busy, wanted.after_owner},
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

std::set<std::int64_t> hold_jobs(Connection& db, std::span<const Job> jobs) {
  std::set<std::int64_t> held;
  db.each("SELECT id, subject, turn FROM jobs WHERE id = ANY($1) ORDER BY id FOR UPDATE", {list_of(jobs, &Job::id)},
          [&](const Row& row) {
            // A finished job's id may be given to another, so the subject is compared too.
            const Job& job = *std::ranges::find(jobs, row.integer(0), &Job::id);
            if (job.subject == row.text(1) && job.turn == row.integer(2)) held.insert(job.id);
          });
  return held;
}

void delete_job(Connection& db, const Job& job) { db.send("DELETE FROM jobs WHERE id = $1", {job.id}); }

void requeue_job(Connection& db, const Job& job, Time now, std::chrono::milliseconds pause, std::int64_t failures) {
  db.send("UPDATE jobs SET run_at = $2, pause = $3, failures = $4, turn = turn + 1 WHERE id = $1",
          {job.id, now + pause, pause.count(), failures});
}

void change_job_kind(Connection& db, const Job& job, std::string_view kind) {
  db.send("UPDATE jobs SET kind = $2, turn = turn + 1 WHERE id = $1", {job.id, kind});
}

}  // namespace riposte::store
