#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "service/app/app.hpp"
#include "service/app/late_write.hpp"

namespace riposte {

/// Makes a write happen once for an idempotency key. The default has no key, and always writes.
class Once {
 public:
  /// Thrown when the key has been spent on the same body.
  struct AlreadyDone : std::exception {
    explicit AlreadyDone(std::string first_receipt) : receipt(std::move(first_receipt)) {}
    std::string receipt;
  };

  using Work = std::function<std::string(Connection&)>;

  Once() = default;
  /// The key means something only on its route, whoever sends it.
  Once(std::string_view route, std::string_view key, std::string_view body);

  /// Throws AlreadyDone, or InvalidInput if the key was spent on another body.
  void check(App& app) const;

  /// Checks again, runs `work` and spends the key, all in one write. `work` returns its receipt: the least text from
  /// which the same answer can be given again, such as an id.
  void write(App& app, const Work& work) const;

  /// The same and `then`, but left to the caller where that spares a thread. Null if both are done.
  std::shared_ptr<LateWrite> write_late(App& app, Work work, std::function<void()> then) const;

 private:
  void spend_on(const Work& work, Connection& db, Time now) const;
  void check(Connection& db, Time now, const std::vector<std::string>& hashes) const;
  /// Format 1 hashed a key with the name of its API key. Today that name is always empty.
  std::string hash_under(std::string_view api_key_name) const;

  std::string route_and_key_;
  std::string key_hash_;
  std::string body_hash_;
};

/// Deletes a batch of expired keys. Tells whether there were any.
bool forget_expired_keys(App& app);

}  // namespace riposte
