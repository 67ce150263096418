#pragma once

#include "service/base/key_scope.hpp"
#include "service/db/sql.hpp"

namespace riposte {

struct ApiKey {
  std::string name;
  std::string hash;
  KeyScope scope = KeyScope::kNone;
  /// Requests a second. Without it, the service's own limit applies.
  std::optional<std::int64_t> rate;
  Time created_at;
  std::optional<Time> revoked_at;
};

namespace store {

/// False if the name is taken.
bool insert_api_key(Connection& db, const ApiKey& key);
/// By name, with the revoked ones.
std::vector<ApiKey> api_keys(Connection& db);
bool has_api_key(Connection& db, std::string_view hash);
void revoke_api_key(Connection& db, std::string_view name, Time now);

}  // namespace store
}  // namespace riposte
