#pragma once

#include "service/db/sql.hpp"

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

struct Delivery {
  std::string webhook;
  /// The `webhook-id` header, the same on every attempt.
  std::string id;
  std::string type;
  std::string subject;
  Time created_at;
  std::int64_t attempts = 0;
  /// Nothing once it has failed for good.
  std::optional<Time> next_attempt_at;
  /// Why the last attempt failed.
  std::string error;
};

namespace store {

/// Puts an event in the outbox of each webhook that wants its type. Call it in the write that makes the event true.
void queue_event(Connection& db, std::string_view type, std::string_view subject, Time now);

void put_webhook(Connection& db, const Webhook& webhook);
std::optional<Webhook> find_webhook(Connection& db, std::string_view name);
std::vector<Webhook> list_webhooks(Connection& db, std::string_view after, std::int64_t limit);
void disable_webhook(Connection& db, const Webhook& webhook);
/// Its outbox goes with it.
void delete_webhook(Connection& db, std::string_view name);

/// For this folder's queries: a row of `webhook_deliveries`, in the order of its columns.
Delivery read_delivery(const Row& row);

/// The names of the enabled webhooks that have something to send.
std::vector<std::string> webhooks_due(Connection& db, Time now);
std::vector<Delivery> due_deliveries(Connection& db, std::string_view webhook, Time now, std::int64_t limit);
/// In order of id. `status` is `pending`, `failed` or empty.
std::vector<Delivery> list_deliveries(Connection& db, std::string_view webhook, std::string_view status,
                                      std::string_view after, std::int64_t limit);
void update_delivery(Connection& db, const Delivery& delivery);
void delete_delivery(Connection& db, const Delivery& delivery);
/// Makes a delivery due, with all its attempts ahead of it. Gives how many there were.
std::int64_t retry_delivery(Connection& db, std::string_view webhook, std::string_view id, Time now);
std::int64_t retry_failed_deliveries(Connection& db, std::string_view webhook, Time now);

}  // namespace store
}  // namespace riposte
