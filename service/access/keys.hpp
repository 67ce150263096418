#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "service/access/key_store.hpp"
#include "service/audit/audit_store.hpp"
#include "service/db/database.hpp"

namespace riposte {

/// Whether a caller's text is a short, plain word with no key in it.
bool is_loggable_word(std::string_view text);

/// Stores a key's hash, and gives the key. Throws InvalidInput.
std::string create_key(Database& db, const std::string& name, KeyScope scope, std::optional<std::int64_t> rate,
                       const Author& author);

/// Takes a key's name or the key itself, and gives the name. Throws InvalidInput.
std::string revoke_key(Database& db, std::string_view name_or_key, const Author& author);

/// A token bucket that holds a second's requests.
class Allowance {
 public:
  bool take(std::int64_t rate, Time now);

 private:
  std::mutex mutex_;
  /// In thousandths of a request.
  std::int64_t spent_ = 0;
  Time at_;
};

/// The database's keys, held in memory so that a request costs no query.
class KeyRing {
 public:
  /// How often to `reload`, and so about how long a revoked key may still work.
  static constexpr std::chrono::milliseconds kReloadPause{250};

  struct Entry {
    ApiKey key;
    std::shared_ptr<Allowance> allowance;
  };

  explicit KeyRing(Database& db) : db_(db) { reload(); }

  void reload();
  /// Asks the database for a key that may be newer than the last reload.
  void look_up(std::string_view token);

  /// Whether no key was ever made.
  bool empty() const;
  /// Null for an unknown key. A revoked one is known.
  std::shared_ptr<const Entry> find(std::string_view token) const;

 private:
  using ByHash = std::map<std::string, std::shared_ptr<const Entry>>;

  Database& db_;
  /// Keeps an older reading from replacing a newer.
  std::mutex reloading_;
  mutable std::mutex mutex_;
  ByHash entries_;
};

}  // namespace riposte
