-- `key_hash` covers the route and the caller's key. `receipt` is enough to give the first answer again.
CREATE TABLE idempotency_keys (
  key_hash BLOB PRIMARY KEY,
  body_hash BLOB NOT NULL,
  receipt TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);
