#include "service/jobs/job_store.hpp"

namespace riposte::store {
namespace {

Lookup claim_lookup(const Job& job) {
  // A finished job's id may be given to another, so the subject is compared too.
  return {"SELECT 1 FROM jobs WHERE id = $1 AND turn = $2 AND subject = $3", {job.id, job.turn, job.subject}};
}

}  // namespace

void enqueue_job(Connection& db, std::string_view kind, std::string_view subject, Time run_at) {
  db.send("INSERT INTO jobs (kind, subject, run_at) VALUES ($1, $2, $3)", {kind, subject, run_at});
}

Job read_job(const Row& row) {
  return {.id = row.integer(0), .subject = row.text(1), .failures = row.integer(2), .turn = row.integer(3)};
}

std::vector<Job> due_jobs(Connection& db, std::string_view kind, Time now, std::int64_t limit) {
  return db.all(
      "SELECT id, subject, failures, turn FROM jobs WHERE kind = $1 AND run_at <= $2 ORDER BY run_at, id LIMIT $3",
      {kind, now, limit}, read_job);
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

void requeue_job(Connection& db, const Job& job, Time run_at, std::int64_t failures) {
  db.send("UPDATE jobs SET run_at = $2, failures = $3, turn = turn + 1 WHERE id = $1", {job.id, run_at, failures},
          {claim_lookup(job)});
}

}  // namespace riposte::store
