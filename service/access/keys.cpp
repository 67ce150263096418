#include "service/access/keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/sha256.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "service/audit/audit.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"

namespace riposte {

std::string create_key(Database& db, const std::string& name, KeyScope scope, std::optional<std::int64_t> rate,
                       const Author& author) {
  // The name goes into the log.
  if (!is_loggable_word(name)) {
    throw InvalidInput(
        "", fmt::format("a key's name has 1 to 64 ASCII letters, digits, '.', '_' and '-', and no '{}'", kKeyPrefix));
  }
  // It is too long to guess, so a fast hash with no salt is enough.
  std::string token = std::string(kKeyPrefix) + random_secret();
  const ApiKey key{.name = name, .hash = sha256_hex(token), .scope = scope, .rate = rate, .created_at = system_time()};
  db.write([&](Connection& connection) {
    if (!store::insert_api_key(connection, key)) {
      throw InvalidInput("", "there is a key named " + quote(name) + " already; a revoked key keeps its name too");
    }
    store::audit(connection, author,
                 {.action = "key.create",
                  .target_kind = "key",
                  .target = name,
                  .after = audited_state("scope", scope_name(scope))},
                 key.created_at);
  });
  return token;
}

std::string revoke_key(Database& db, std::string_view name_or_key, const Author& author) {
  const std::string hash = sha256_hex(name_or_key);
  return db.write([&](Connection& connection) {
    const std::vector<ApiKey> keys = store::api_keys(connection);
    std::vector<std::string_view> names;
    for (const ApiKey& key : keys) {
      names.emplace_back(key.name);
      if (key.name != name_or_key && key.hash != hash) continue;
      if (key.revoked_at) return key.name;
      store::revoke_api_key(connection, key.name, system_time());
      store::audit(connection, author,
                   {.action = "key.revoke",
                    .target_kind = "key",
                    .target = key.name,
                    .before = audited_state("scope", scope_name(key.scope))},
                   system_time());
      return key.name;
    }
    const bool is_secret = name_or_key.find(kKeyPrefix) != std::string_view::npos;
    throw InvalidInput("", is_secret ? "this database has no such key" : unknown_name("key", name_or_key, names));
  });
}

bool is_loggable_word(std::string_view text) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789._-";
  return !text.empty() && text.size() <= 64 && text.find(kKeyPrefix) == std::string_view::npos &&
         std::ranges::all_of(text, [&](char c) { return kAllowed.find(to_lower(c)) != std::string_view::npos; });
}

bool Allowance::take(std::int64_t rate, Time now) {
  constexpr std::int64_t kWhole = 1'000;
  const std::lock_guard lock{mutex_};
  // Threads come here out of order, but a long step back is the clock being set.
  const std::int64_t elapsed = (now - at_).count();
  if (elapsed > 0 || elapsed < -kWhole) at_ = now;
  spent_ = std::max<std::int64_t>(spent_ - std::clamp<std::int64_t>(elapsed, 0, kWhole) * rate, 0);
  if (spent_ + kWhole > rate * kWhole) return false;
  spent_ += kWhole;
  return true;
}

void KeyRing::reload() {
  const std::lock_guard one_at_a_time{reloading_};
  ByHash entries;
  for (const ApiKey& key : db_.read(store::api_keys)) {
    const auto known = entries_.find(key.hash);
    auto allowance = known == entries_.end() ? std::make_shared<Allowance>() : known->second->allowance;
    entries.emplace(key.hash, std::make_shared<const Entry>(Entry{key, std::move(allowance)}));
  }
  const std::lock_guard lock{mutex_};
  entries_.swap(entries);
}

void KeyRing::look_up(std::string_view token) {
  if (db_.read([&](Connection& db) { return store::has_api_key(db, sha256_hex(token)); })) reload();
}

bool KeyRing::empty() const {
  const std::lock_guard lock{mutex_};
  return entries_.empty();
}

std::shared_ptr<const KeyRing::Entry> KeyRing::find(std::string_view token) const {
  const std::string hash = sha256_hex(token);
  const std::lock_guard lock{mutex_};
  const auto found = entries_.find(hash);
  return found == entries_.end() ? nullptr : found->second;
}

}  // namespace riposte
