-- The milliseconds that the job was to wait when it was queued, or null if it is for a date.
ALTER TABLE jobs ADD COLUMN pause INTEGER;
UPDATE jobs SET pause = 0 WHERE kind <> 'season date';
