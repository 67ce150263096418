ALTER TABLE jobs ADD COLUMN pause bigint;
UPDATE jobs SET pause = 0 WHERE kind <> 'season date';

ALTER TABLE jobs ADD COLUMN owner bigint NOT NULL DEFAULT 0;
DROP INDEX jobs_by_due_time;
CREATE INDEX jobs_by_due_time ON jobs (kind, owner, run_at, id);
