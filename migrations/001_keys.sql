-- `hash` is the SHA-256 of the key, in hex. A revoked key keeps its row, so that revoking the last one does not open the
-- service. `rate` is in requests a second; without one, the service's own applies.
CREATE TABLE api_keys (
  name TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  scope TEXT NOT NULL,
  rate INTEGER,
  created_at INTEGER NOT NULL,
  revoked_at INTEGER
) STRICT, WITHOUT ROWID;

-- At most one row. While writes fail, the service rewrites it, to learn when they work again.
CREATE TABLE write_probe (
  id INTEGER PRIMARY KEY,
  tries INTEGER NOT NULL
) STRICT;
