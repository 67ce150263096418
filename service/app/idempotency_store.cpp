#include "service/app/idempotency_store.hpp"

namespace riposte::store {

std::optional<SpentKey> find_spent_key(Connection& db, std::string_view key_hash, Time now) {
  return db.one("SELECT body_hash, receipt FROM idempotency_keys WHERE key_hash = $1 AND expires_at > $2",
                {Blob{key_hash}, now}, [](const Row& row) {
                  return SpentKey{row.blob(0), row.text(1)};
                });
}

void spend_key(Connection& db, std::string_view key_hash, const SpentKey& spent, Time expires_at) {
  db.send(
      "INSERT INTO idempotency_keys (key_hash, body_hash, receipt, expires_at) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (key_hash) DO UPDATE SET body_hash = $2, receipt = $3, expires_at = $4",
      {Blob{key_hash}, Blob{spent.body_hash}, spent.receipt, expires_at});
}

std::vector<std::string> names_in_spent_keys(Connection& db, Time now) {
  return db.all("SELECT name FROM api_keys WHERE named_keys_until > $1 ORDER BY name", {now},
                [](const Row& row) { return row.text(0); });
}

bool has_expired_keys(Connection& db, Time now) {
  return db.integer("SELECT 1 FROM idempotency_keys WHERE expires_at <= $1 LIMIT 1", {now}).has_value();
}

void delete_expired_keys(Connection& db, Time now, std::int64_t most) {
  db.execute(
      "DELETE FROM idempotency_keys WHERE expires_at <= $1 "
      "AND key_hash IN (SELECT key_hash FROM idempotency_keys WHERE expires_at <= $1 LIMIT $2)",
      {now, most});
}

}  // namespace riposte::store
