#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "resolver/core/text.hpp"
#include "service/base/entropy.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/base/problem.hpp"
#include "service/base/version.hpp"
#include "service/db/cluster.hpp"
#include "service/webhooks/signing.hpp"
#include "service/webhooks/webhook_client.hpp"
#include "service/webhooks/webhooks.hpp"

namespace riposte {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds kOutboxPollPause = 100ms;
/// For each webhook, so that a receiver that hangs delays only its own events.
constexpr std::int64_t kMostUnderWay = 16;
constexpr std::array<std::chrono::seconds, 9> kPauses{5s, 5min, 30min, 2h, 5h, 10h, 14h, 20h, 24h};

std::string payload_of(App& app, const Delivery& delivery) {
  const auto kinds = event_kinds();
  const auto kind = std::ranges::find(kinds, delivery.type, &EventKind::type);
  if (kind == kinds.end()) throw std::runtime_error("this release has no event of the type " + quote(delivery.type));
  JsonWriter out;
  out.begin_object().member("type", delivery.type).member("timestamp", time_text(delivery.created_at));
  (*kind)->write_data(app, out.key("data"), delivery.subject);
  return out.end_object().take();
}

std::optional<Time> next_attempt(std::int64_t attempts, std::chrono::seconds asked, Time now) {
  if (attempts > std::ssize(kPauses)) return std::nullopt;
  const std::chrono::milliseconds pause = std::clamp(asked, kPauses.at(attempts - 1), kPauses.back());
  // Up to a tenth more, so that events that failed together do not all come back together.
  return now + pause + pause * static_cast<std::int64_t>(random_seed() % 100) / 1'000;
}

class Sender {
 public:
  explicit Sender(App& app)
      : app_(app), client_(std::chrono::seconds{app.settings.webhook_timeout_seconds}, app.settings.webhook_ca_file) {}

  bool step() {
    start_due();
    if (under_way_.empty()) return false;
    if (ended_.empty()) ended_ = client_.collect(kOutboxPollPause);
    if (ended_.empty()) return true;
    const Time now = app_.now();
    app_.db.write([&](Connection& db) {
      for (const WebhookClient::Outcome& outcome : ended_) record(db, outcome, now);
    });
    for (const WebhookClient::Outcome& outcome : ended_) {
      ++(outcome.status / 100 == 2 ? metrics().webhook_deliveries : metrics().webhook_failures);
      under_way_.erase(outcome.ticket);
    }
    ended_.clear();
    return true;
  }

 private:
  struct Sending {
    Webhook webhook;
    Delivery delivery;
  };

  std::vector<Delivery> take(const std::string& webhook, Time now) {
    std::set<std::string> busy;
    for (const auto& [ticket, sending] : under_way_) {
      if (sending.webhook.name == webhook) busy.insert(sending.delivery.id);
    }
    const std::int64_t room = kMostUnderWay - std::ssize(busy);
    if (app_.cluster != nullptr) return store::claim_deliveries(*app_.cluster, webhook, now, room, busy);
    auto due = app_.db.read([&](Connection& db) { return store::due_deliveries(db, webhook, now, kMostUnderWay); });
    std::erase_if(due, [&](const Delivery& delivery) { return busy.contains(delivery.id); });
    due.resize(std::min(std::ssize(due), room));
    return due;
  }

  void start_due() {
    const Time now = app_.now();
    std::vector<Sending> due;
    for (const std::string& name : app_.db.glance([&](Connection& db) { return store::webhooks_due(db, now); })) {
      std::vector<Delivery> taken = take(name, now);
      if (taken.empty()) continue;
      // Read after its deliveries, so that none goes to an address that was replaced before it was due.
      const auto webhook = app_.db.read([&](Connection& db) { return store::find_webhook(db, name); });
      if (!webhook || !webhook->enabled) continue;
      for (Delivery& delivery : taken) due.push_back({*webhook, std::move(delivery)});
    }
    for (Sending& sending : due) {
      const std::int64_t ticket = next_ticket_++;
      try {
        send(ticket, sending);
      } catch (const StoreUnavailable&) {
        throw;
      } catch (const std::exception& error) {
        ended_.push_back({.ticket = ticket, .error = error.what()});
      }
      under_way_.emplace(ticket, std::move(sending));
    }
  }

  void send(std::int64_t ticket, const Sending& sending) {
    const auto& [webhook, delivery] = sending;
    // The hosts allowed now may be fewer than when the webhook was stored.
    if (const auto refusal = refusal_to_call(app_.settings, webhook.url)) throw std::runtime_error(*refusal);
    std::string body = payload_of(app_, delivery);
    // The receiver compares it with its own clock, so it is the real time even under a test's clock.
    const std::string timestamp = std::to_string(system_time().time_since_epoch() / 1s);
    const std::vector<std::string> headers{
        "Content-Type: application/json", fmt::format("User-Agent: riposte/{}", version()),
        "webhook-id: " + delivery.id, "webhook-timestamp: " + timestamp,
        "webhook-signature: " + webhook_signature(webhook_key(webhook.secret).value(), delivery.id, timestamp, body)};
    client_.post(ticket, webhook.url, headers, std::move(body));
  }

  void record(Connection& db, const WebhookClient::Outcome& outcome, Time now) const {
    auto [webhook, delivery] = under_way_.at(outcome.ticket);
    if (outcome.status / 100 == 2) return store::delete_delivery(db, delivery);
    if (app_.cluster != nullptr && !store::holds_delivery(db, *app_.cluster, delivery)) return;
    if (outcome.status == Problem::kGone && store::disable_webhook(db, webhook)) {
      log_error(
          fmt::format("webhook {} is disabled, since its receiver answered 410; its events wait until it is put again",
                      quote(webhook.name)));
    }
    delivery.error = outcome.status == 0 ? outcome.error : fmt::format("the receiver answered {}", outcome.status);
    delivery.next_attempt_at = next_attempt(++delivery.attempts, outcome.retry_after, now);
    store::update_delivery(db, delivery);
    if (delivery.next_attempt_at) return;
    log_error(fmt::format("webhook {} gave up on {}: {}", quote(webhook.name), delivery.id, delivery.error));
  }

  App& app_;
  WebhookClient client_;
  std::int64_t next_ticket_ = 0;
  std::map<std::int64_t, Sending> under_way_;
  /// Kept until they are on disk.
  std::vector<WebhookClient::Outcome> ended_;
};

}  // namespace

void start_webhook_sender(App& app) {
  app.workers.start("webhooks", kOutboxPollPause, [sender = std::make_shared<Sender>(app)] { return sender->step(); });
}

}  // namespace riposte
