#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct SpentKey {
  std::string body_hash;
  std::string receipt;
};

namespace store {

/// Passes over a key that has expired.
std::optional<SpentKey> find_spent_key(Connection& db, std::string_view key_hash, Time now);
/// Replaces an expired key of the same hash.
void spend_key(Connection& db, std::string_view key_hash, const SpentKey& spent, Time expires_at);

/// The names of the API keys that a key of format 1, not yet expired, may have been hashed with.
std::vector<std::string> names_in_spent_keys(Connection& db, Time now);

bool has_expired_keys(Connection& db, Time now);
void delete_expired_keys(Connection& db, Time now, std::int64_t most);

}  // namespace store
}  // namespace riposte
