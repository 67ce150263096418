#include "service/webhooks/webhook_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// Keeps a webhook from being deleted while an event is queued for it.
constexpr std::string_view kWebhooksLock = "webhooks";

constexpr std::string_view kDeliveryColumns =
    "webhook, id, type, subject, created_at, attempts, next_attempt_at, error";

Delivery read_delivery(const Row& row) {
  return {.webhook = row.text(0),
          .id = row.text(1),
          .type = row.text(2),
          .subject = row.text(3),
          .created_at = row.time(4),
          .attempts = row.integer(5),
          .next_attempt_at = row.maybe_time(6),
          .error = row.text(7)};
}

std::vector<Delivery> select_deliveries(Connection& db, const std::string& rest, const SqlValues& values) {
  return db.all(fmt::format("SELECT {} FROM webhook_deliveries {}", kDeliveryColumns, rest), values, read_delivery);
}

}  // namespace

void queue_event(Connection& db, std::string_view type, std::string_view subject, std::string_view identity, Time now) {
  db.lock(kWebhooksLock, LockMode::kShared);
  std::string id = fmt::format("msg_{}_{}", identity, type);
  // A full stop parts the id from the rest of what is signed.
  std::ranges::replace(id, '.', '_');
  db.send(
      "INSERT INTO webhook_deliveries (webhook, id, type, subject, created_at, next_attempt_at) "
      "SELECT webhook, $1, type, $3, $4, $5 FROM webhook_subscriptions WHERE type = $2",
      {id, type, subject, now, kDueAtOnce});
}

Outbox outbox_size(Connection& db) {
  return *db.one(
      "SELECT count(next_attempt_at), count(*), (SELECT count(*) FROM webhooks WHERE enabled = 0) "
      "FROM webhook_deliveries",
      {}, [](const Row& row) {
        return Outbox{row.integer(0), row.integer(1) - row.integer(0), row.integer(2)};
      });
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

bool disable_webhook(Connection& db, const Webhook& webhook) {
  return db.execute("UPDATE webhooks SET enabled = 0, version = version + 1 WHERE name = $1 AND version = $2",
                    {webhook.name, webhook.version}) > 0;
}

void delete_webhook(Connection& db, std::string_view name) {
  db.lock(kWebhooksLock);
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

std::vector<Delivery> claim_deliveries(Cluster& cluster, std::string_view webhook, Time now, std::int64_t limit,
                                       const std::set<std::string>& busy) {
  static const std::string sql = fmt::format(
      "WITH due AS (SELECT id FROM webhook_deliveries WHERE webhook = $2 AND next_attempt_at <= $3 "
      "AND id <> ALL ($5) AND {} ORDER BY next_attempt_at LIMIT $4 FOR UPDATE SKIP LOCKED), "
      "taken AS (UPDATE webhook_deliveries d SET holder = $1 FROM due WHERE webhook = $2 AND d.id = due.id "
      "RETURNING d.*) SELECT {} FROM taken ORDER BY next_attempt_at",
      Cluster::kUnheld, kDeliveryColumns);
  std::vector<Delivery> deliveries;
  cluster.claim(sql, {cluster.id(), webhook, now, limit, std::vector(busy.begin(), busy.end())},
                [&](const Row& row) { deliveries.push_back(read_delivery(row)); });
  return deliveries;
}

bool holds_delivery(Connection& db, const Cluster& cluster, const Delivery& delivery) {
  return db.integer("SELECT holder FROM webhook_deliveries WHERE webhook = $1 AND id = $2",
                    {delivery.webhook, delivery.id}) == cluster.id();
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

std::int64_t retry_delivery(Connection& db, std::string_view webhook, std::string_view id) {
  return db.execute("UPDATE webhook_deliveries SET attempts = 0, next_attempt_at = $3 WHERE webhook = $1 AND id = $2",
                    {webhook, id, kDueAtOnce});
}

std::int64_t retry_failed_deliveries(Connection& db, std::string_view webhook) {
  return db.execute(
      "UPDATE webhook_deliveries SET attempts = 0, next_attempt_at = $2 WHERE webhook = $1 AND next_attempt_at IS NULL",
      {webhook, kDueAtOnce});
}

}  // namespace riposte::store
