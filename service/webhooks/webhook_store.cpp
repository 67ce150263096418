#include "service/webhooks/webhook_store.hpp"

#include "service/base/entropy.hpp"

namespace riposte::store {
namespace {

std::vector<Webhook> select_webhooks(Connection& db, const std::string& rest, const SqlValues& values) {
  std::vector<Webhook> webhooks =
      db.all("SELECT name, version, url, secret, enabled FROM webhooks " + rest, values, [](const Row& row) {
        return Webhook{.name = row.text(0),
                       .version = row.integer(1),
                       .url = row.text(2),
                       .secret = row.text(3),
                       .enabled = row.integer(4) != 0};
      });
  for (Webhook& webhook : webhooks) {
    webhook.events = db.all("SELECT type FROM webhook_subscriptions WHERE webhook = $1 ORDER BY type", {webhook.name},
                            [](const Row& row) { return row.text(0); });
  }
  return webhooks;
}

std::vector<Delivery> select_deliveries(Connection& db, const std::string& rest, const SqlValues& values) {
  return db.all(
      "SELECT webhook, id, type, subject, created_at, attempts, next_attempt_at, error FROM webhook_deliveries " + rest,
      values, read_delivery);
}

}  // namespace

Delivery read_delivery(const Row& row) {
  return {.webhook = row.text(0),
          .id = row.text(1),
          .type = row.text(2),
          .subject = row.text(3),
          .created_at = row.time(4),
          .attempts = row.integer(5),
          .next_attempt_at = row.is_null(6) ? std::nullopt : std::optional{row.time(6)},
          .error = row.text(7)};
}

void queue_event(Connection& db, std::string_view type, std::string_view subject, Time now) {
  if (!db.integer(Lookup{"SELECT 1 FROM webhook_subscriptions WHERE type = $1 LIMIT 1", {type}})) return;
  db.send(
      "INSERT INTO webhook_deliveries (webhook, id, type, subject, created_at, next_attempt_at) "
      "SELECT webhook, $1, type, $3, $4, $4 FROM webhook_subscriptions WHERE type = $2",
      {"msg_" + new_id(now), type, subject, now});
}

void put_webhook(Connection& db, const Webhook& webhook) {
  db.execute(
      "INSERT INTO webhooks (name, version, url, secret, enabled) VALUES ($1, $2, $3, $4, $5) "
      "ON CONFLICT (name) DO UPDATE SET version = $2, url = $3, secret = $4, enabled = $5",
      {webhook.name, webhook.version, webhook.url, webhook.secret, webhook.enabled});
  db.execute("DELETE FROM webhook_subscriptions WHERE webhook = $1", {webhook.name});
  for (const std::string& type : webhook.events) {
    db.execute("INSERT INTO webhook_subscriptions (type, webhook) VALUES ($1, $2)", {type, webhook.name});
  }
}

std::optional<Webhook> find_webhook(Connection& db, std::string_view name) {
  std::vector<Webhook> found = select_webhooks(db, "WHERE name = $1", {name});
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::vector<Webhook> list_webhooks(Connection& db, std::string_view after, std::int64_t limit) {
  return select_webhooks(db, "WHERE name > $1 ORDER BY name LIMIT $2", {after, limit});
}

void disable_webhook(Connection& db, const Webhook& webhook) {
  db.execute("UPDATE webhooks SET enabled = 0 WHERE name = $1 AND version = $2", {webhook.name, webhook.version});
}

void delete_webhook(Connection& db, std::string_view name) {
  db.execute("DELETE FROM webhooks WHERE name = $1", {name});
}

std::vector<std::string> webhooks_due(Connection& db, Time now) {
  return db.all(
      "SELECT name FROM webhooks WHERE enabled = 1 "
      "AND EXISTS (SELECT 1 FROM webhook_deliveries WHERE webhook = name AND next_attempt_at <= $1)",
      {now}, [](const Row& row) { return row.text(0); });
}

std::vector<Delivery> due_deliveries(Connection& db, std::string_view webhook, Time now, std::int64_t limit) {
  return select_deliveries(db, "WHERE webhook = $1 AND next_attempt_at <= $2 ORDER BY next_attempt_at LIMIT $3",
                           {webhook, now, limit});
}

std::vector<Delivery> list_deliveries(Connection& db, std::string_view webhook, std::string_view status,
                                      std::string_view after, std::int64_t limit) {
  std::string rest = "WHERE webhook = $1 AND id > $2";
  if (!status.empty()) rest += status == "failed" ? " AND next_attempt_at IS NULL" : " AND next_attempt_at IS NOT NULL";
  return select_deliveries(db, rest + " ORDER BY id LIMIT $3", {webhook, after, limit});
}

void update_delivery(Connection& db, const Delivery& delivery) {
  db.send(
      "UPDATE webhook_deliveries SET attempts = $3, next_attempt_at = $4, error = $5 WHERE webhook = $1 AND id = $2",
      {delivery.webhook, delivery.id, delivery.attempts, delivery.next_attempt_at, delivery.error});
}

void delete_delivery(Connection& db, const Delivery& delivery) {
  db.send("DELETE FROM webhook_deliveries WHERE webhook = $1 AND id = $2", {delivery.webhook, delivery.id});
}

std::int64_t retry_delivery(Connection& db, std::string_view webhook, std::string_view id, Time now) {
  return db.execute("UPDATE webhook_deliveries SET attempts = 0, next_attempt_at = $3 WHERE webhook = $1 AND id = $2",
                    {webhook, id, now});
}

std::int64_t retry_failed_deliveries(Connection& db, std::string_view webhook, Time now) {
  return db.execute(
      "UPDATE webhook_deliveries SET attempts = 0, next_attempt_at = $2 WHERE webhook = $1 AND next_attempt_at IS NULL",
      {webhook, now});
}

}  // namespace riposte::store
