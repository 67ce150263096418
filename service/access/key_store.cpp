#include "service/access/key_store.hpp"

namespace riposte::store {

bool insert_api_key(Connection& db, const ApiKey& key) {
  return db.execute(
             "INSERT INTO api_keys (name, hash, scope, rate, created_at) VALUES ($1, $2, $3, $4, $5) "
             "ON CONFLICT (name) DO NOTHING",
             {key.name, key.hash, scope_name(key.scope), key.rate, key.created_at}) == 1;
}

std::vector<ApiKey> api_keys(Connection& db) {
  return db.all("SELECT name, hash, scope, rate, created_at, revoked_at FROM api_keys ORDER BY name", {},
                [](const Row& row) {
                  return ApiKey{.name = row.text(0),
                                .hash = row.text(1),
                                .scope = scope_named(row.text(2)).value_or(KeyScope::kNone),
                                .rate = row.maybe_integer(3),
                                .created_at = row.time(4),
                                .revoked_at = row.maybe_time(5)};
                });
}

bool has_api_key(Connection& db, std::string_view hash) {
  return db.integer("SELECT 1 FROM api_keys WHERE hash = $1", {hash}).has_value();
}

void revoke_api_key(Connection& db, std::string_view name, Time now) {
  db.execute("UPDATE api_keys SET revoked_at = $2 WHERE name = $1 AND revoked_at IS NULL", {name, now});
}

}  // namespace riposte::store
