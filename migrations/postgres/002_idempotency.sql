ALTER TABLE api_keys ADD COLUMN named_keys_until bigint;
UPDATE api_keys SET named_keys_until = (SELECT max(expires_at) FROM idempotency_keys);
