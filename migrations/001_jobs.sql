-- Work still to do. `subject` is the key of a row in the kind's own table, which holds the input and the result.
-- `turn` rises whenever a job is put back, so that a worker whose claim is out of date cannot commit.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  run_at INTEGER NOT NULL,
  failures INTEGER NOT NULL DEFAULT 0,
  turn INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX jobs_by_due_time ON jobs (kind, run_at, id);
