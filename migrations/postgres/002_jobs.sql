ALTER TABLE jobs ADD COLUMN pause bigint;
UPDATE jobs SET pause = 0 WHERE kind <> 'season date';
