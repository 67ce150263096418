#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct SpentKey {
  std::string body_hash;
  std::string receipt;
};

namespace store {

void foresee_spent_key(Connection& db, std::string_view key_hash);
/// Passes over a key that has expired.
std::optional<SpentKey> find_spent_key(Connection& db, std::string_view key_hash, Time now);
/// Replaces an expired key of the same hash.
void spend_key(Connection& db, std::string_view key_hash, const SpentKey& spent, Time expires_at);

bool has_expired_keys(Connection& db, Time now);
void delete_expired_keys(Connection& db, Time now, std::int64_t most);

}  // namespace store
}  // namespace riposte
