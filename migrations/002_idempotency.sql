-- Idempotency keys of format 1 were hashed with the name of the API key that sent them. This is when the last expires.
ALTER TABLE api_keys ADD COLUMN named_keys_until INTEGER;
UPDATE api_keys SET named_keys_until = (SELECT max(expires_at) FROM idempotency_keys);
