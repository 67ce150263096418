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

Once::Once(std::string_view route, std::string_view key, std::string_view body)
    : route_and_key_((std::string(route) + '\0').append(key)),
      key_hash_(hash_under("")),
      body_hash_(short_hash(body)) {}

std::string Once::hash_under(std::string_view api_key_name) const {
  return short_hash((std::string(api_key_name) + ' ').append(route_and_key_));
}

void Once::check(App& app) const {
  if (key_hash_.empty()) return;
  try {
    app.db.glance([&](Connection& db) {
      const Time now = app.now();
      std::vector<std::string> hashes{key_hash_};
      if (app.may_have_named_keys) {
        for (const std::string& name : store::names_in_spent_keys(db, now)) hashes.push_back(hash_under(name));
        app.may_have_named_keys = hashes.size() > 1;
      }
      check(db, now, hashes);
    });
  } catch (const AlreadyDone&) {
    app.db.await_durable();
    throw;
  }
}

void Once::check(Connection& db, Time now, const std::vector<std::string>& hashes) const {
  bool is_spent = false;
  for (const std::string& hash : hashes) {
    auto spent = store::find_spent_key(db, hash, now);
    if (spent && spent->body_hash == body_hash_) throw AlreadyDone(std::move(spent->receipt));
    is_spent = is_spent || spent;
  }
  if (is_spent) throw InvalidInput("", "this Idempotency-Key was already used with another body");
}

void Once::spend_on(const Work& work, Connection& db, Time now) const {
  if (key_hash_.empty()) {
    work(db);
    return;
  }
  db.lock("key " + to_hex(key_hash_));
  check(db, now, {key_hash_});
  store::spend_key(db, key_hash_, {.body_hash = body_hash_, .receipt = work(db)}, now + kKeyLifetime);
}

void Once::write(App& app, const Work& work) const {
  try {
    app.db.write([&, now = app.now()](Connection& db) { spend_on(work, db, now); });
  } catch (const AlreadyDone&) {
    app.db.await_durable();
    throw;
  }
}

std::shared_ptr<LateWrite> Once::write_late(App& app, Work work, std::function<void()> then) const {
  if (app.db.has_parallel_writers()) {
    write(app, work);
    then();
    return nullptr;
  }
  return std::make_shared<LateWrite>(
      app.db, [*this, work = std::move(work), now = app.now()](Connection& db) { spend_on(work, db, now); },
      std::move(then));
}

bool forget_expired_keys(App& app) {
  const Time now = app.now();
  if (!app.db.read([&](Connection& db) { return store::has_expired_keys(db, now); })) return false;
  app.db.write([&](Connection& db) { store::delete_expired_keys(db, now, kExpiryBatch); });
  return true;
}

}  // namespace riposte
