-- The milliseconds that the job was to wait when it was queued, or null if it is for a date.
ALTER TABLE jobs ADD COLUMN pause INTEGER;
UPDATE jobs SET pause = 0 WHERE kind <> 'season date';

-- Owners, such as arenas, take turns.
ALTER TABLE jobs ADD COLUMN owner INTEGER NOT NULL DEFAULT 0;
DROP INDEX jobs_by_due_time;
CREATE INDEX jobs_by_due_time ON jobs (kind, owner, run_at, id);
