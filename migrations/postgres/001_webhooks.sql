CREATE TABLE webhooks (
  name text COLLATE "C" PRIMARY KEY,
  version bigint NOT NULL,
  url text COLLATE "C" NOT NULL,
  secret text COLLATE "C" NOT NULL,
  enabled bigint NOT NULL
);

CREATE TABLE webhook_subscriptions (
  type text COLLATE "C" NOT NULL,
  webhook text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  PRIMARY KEY (type, webhook)
);

CREATE TABLE webhook_deliveries (
  webhook text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  id text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  created_at bigint NOT NULL,
  attempts bigint NOT NULL DEFAULT 0,
  next_attempt_at bigint,
  error text COLLATE "C",
  holder bigint,
  PRIMARY KEY (webhook, id)
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

CREATE INDEX webhook_deliveries_by_due_time ON webhook_deliveries (webhook, next_attempt_at);
