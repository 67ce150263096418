#include "service/app/once.hpp"

#include "resolver/core/sha256.hpp"
#include "service/app/idempotency_store.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

constexpr std::chrono::days kKeyLifetime{7};
constexpr std::int64_t kExpiryBatch = 200;

/// 128 bits, which is enough, and keeps players' ids in routes and keys out of the table.
std::string short_hash(std::string_view bytes) { return *from_hex(sha256_hex(bytes).substr(0, 32)); }

}  // namespace

Once::Once(std::string_view scope, std::string_view key, std::string_view body)
    : key_hash_(short_hash((std::string(scope) + '\0').append(key))), body_hash_(short_hash(body)) {}

void Once::check(App& app) const {
  if (!key_hash_.empty()) app.db.glance([&](Connection& db) { check(db, app.now()); });
}

void Once::check(Connection& db, Time now) const {
  auto spent = store::find_spent_key(db, key_hash_, now);
  if (!spent) return;
  if (spent->body_hash != body_hash_) throw InvalidInput("", "this Idempotency-Key was already used with another body");
  throw AlreadyDone(std::move(spent->receipt));
}

void Once::write(App& app, const std::function<std::string(Connection&)>& work, const Database::Work& foresee) const {
  if (key_hash_.empty()) {
    app.db.write(std::ref(work), foresee);
    return;
  }
  const Time now = app.now();
  app.db.write(
      [&](Connection& db) {
        check(db, now);
        store::spend_key(db, key_hash_, {.body_hash = body_hash_, .receipt = work(db)}, now + kKeyLifetime);
      },
      [&](Connection& db) {
        store::foresee_spent_key(db, key_hash_);
        if (foresee) foresee(db);
      });
}

bool forget_expired_keys(App& app) {
  const Time now = app.now();
  if (!app.db.read([&](Connection& db) { return store::has_expired_keys(db, now); })) return false;
  app.db.write([&](Connection& db) { store::delete_expired_keys(db, now, kExpiryBatch); });
  return true;
}

}  // namespace riposte
