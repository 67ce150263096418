CREATE TABLE webhooks (
  name TEXT PRIMARY KEY,
  version INTEGER NOT NULL,
  url TEXT NOT NULL,
  secret TEXT NOT NULL,
  enabled INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE webhook_subscriptions (
  type TEXT NOT NULL,
  webhook TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  PRIMARY KEY (type, webhook)
) STRICT, WITHOUT ROWID;

-- The outbox. A row goes once it is delivered; one with no `next_attempt_at` has failed for good. The payload is made
-- from `type` and `subject` when it is sent, so no player's id stands here.
CREATE TABLE webhook_deliveries (
  webhook TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  id TEXT NOT NULL,
  type TEXT NOT NULL,
  subject TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  next_attempt_at INTEGER,
  error TEXT,
  PRIMARY KEY (webhook, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX webhook_deliveries_by_due_time ON webhook_deliveries (webhook, next_attempt_at);
