-- If it lies in the future, the clock has stepped back, and the lease would outlast its node.
ALTER TABLE nodes ADD COLUMN renewed_at timestamptz;
