#pragma once

#include <set>

#include "service/db/cluster.hpp"

namespace riposte {

struct Webhook {
  std::string name;
  std::int64_t version = 0;
  std::string url;
  /// `whsec_` and base64.
  std::string secret;
  bool enabled = true;
  /// In order of name.
  std::vector<std::string> events;

  bool operator==(const Webhook&) const = default;
};

/// A time that stays due even if the clock steps back.
inline constexpr Time kDueAtOnce{};

struct Delivery {
  std::string webhook;
  /// The `webhook-id` header, the same on every attempt.
  std::string id;
  std::string type;
  std::string subject;
  Time created_at;
  std::int64_t attempts = 0;
  /// Nothing once it has failed for good, and `kDueAtOnce` before its first attempt.
  std::optional<Time> next_attempt_at;
  /// Why the last attempt failed.
  std::string error;
};

struct Outbox {
  std::int64_t pending = 0;
  std::int64_t failed = 0;
  std::int64_t disabled_webhooks = 0;
};

namespace store {

/// Puts an event in the outbox of each webhook that wants its type. Call it in the write that makes the event true.
/// The `webhook-id` follows from the type and `identity`, so that work which a restore makes end again is a repeat to
/// the receiver. `identity` must therefore be letters and digits that no other work will ever have: never a row's
/// number.
void queue_event(Connection& db, std::string_view type, std::string_view subject, std::string_view identity, Time now);
Outbox outbox_size(Connection& db);

void put_webhook(Connection& db, const Webhook& webhook);
std::optional<Webhook> find_webhook(Connection& db, std::string_view name);
std::vector<Webhook> list_webhooks(Connection& db, std::string_view after, std::int64_t limit);
/// False if it has been disabled or put again since it was read.
bool disable_webhook(Connection& db, const Webhook& webhook);
/// Its outbox goes with it.
void delete_webhook(Connection& db, std::string_view name);

/// The names of the enabled webhooks that have something to send.
std::vector<std::string> webhooks_due(Connection& db, Time now);
std::vector<Delivery> due_deliveries(Connection& db, std::string_view webhook, Time now, std::int64_t limit);
/// The same among several nodes. It gives this node's earlier claims again, unless they are `busy`.
std::vector<Delivery> claim_deliveries(Cluster& cluster, std::string_view webhook, Time now, std::int64_t limit,
                                       const std::set<std::string>& busy);
/// Whether no other node has taken it over. Ask in the write that records its attempt.
bool holds_delivery(Connection& db, const Cluster& cluster, const Delivery& delivery);

/// In order of id. `status` is `pending`, `failed` or empty.
std::vector<Delivery> list_deliveries(Connection& db, std::string_view webhook, std::string_view status,
                                      std::string_view after, std::int64_t limit);
void update_delivery(Connection& db, const Delivery& delivery);
void delete_delivery(Connection& db, const Delivery& delivery);
/// Makes a delivery due, with all its attempts ahead of it. Gives how many there were.
std::int64_t retry_delivery(Connection& db, std::string_view webhook, std::string_view id);
std::int64_t retry_failed_deliveries(Connection& db, std::string_view webhook);

}  // namespace store
}  // namespace riposte
