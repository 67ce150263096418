#include "service/webhooks/webhooks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "resolver/json/input.hpp"
#include "service/audit/audit.hpp"
#include "service/base/encoding.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"
#include "service/webhooks/signing.hpp"
#include "service/webhooks/webhook_client.hpp"

namespace riposte {
namespace {

constexpr std::size_t kLongestUrl = 2'000;

std::vector<std::string> read_events(const std::optional<Input>& given) {
  std::vector<std::string_view> known;
  for (const EventKind* kind : event_kinds()) known.push_back(kind->type);
  std::set<std::string_view> chosen;
  if (!given) {
    chosen.insert(known.begin(), known.end());
  } else {
    if (given->json().is_array() && given->json().children().empty()) given->fail("name at least one type of event");
    for (const Input& item : given->items()) {
      if (const auto index = item.choice("event type", known)) chosen.insert(known[*index]);
    }
  }
  return {chosen.begin(), chosen.end()};
}

Webhook read_webhook(const Settings& settings, const Json& document) {
  Faults faults;
  InputObject object{Input{document, faults}};
  Webhook webhook;
  if (const auto url = object.required("url"); url && url->text()) {
    webhook.url = url->json().text();
    if (auto refusal = refusal_to_call(settings, webhook.url)) url->fail(std::move(*refusal));
  }
  if (const auto secret = object.optional("secret"); secret && secret->text()) {
    webhook.secret = secret->json().text();
    if (!webhook_key(webhook.secret)) secret->fail("must be whsec_ and then 24 to 64 bytes in base64");
  }
  if (const auto enabled = object.optional("enabled")) webhook.enabled = enabled->boolean().value_or(true);
  webhook.events = read_events(object.optional("events"));
  // So that a GET's body can be put back.
  object.optional("name");
  object.optional("version");
  object.finish();
  faults.throw_if_any();
  return webhook;
}

Webhook require_webhook(Connection& db, std::string_view name) {
  auto webhook = store::find_webhook(db, name);
  if (!webhook) throw Problem(Problem::kNotFound, "no webhook is named " + quote(name));
  return std::move(*webhook);
}

JsonWriter& begin_webhook(JsonWriter& out, const Webhook& webhook) {
  out.begin_object().member("name", webhook.name).member("version", webhook.version).member("url", webhook.url);
  out.member("enabled", webhook.enabled).key("events").begin_array();
  for (const std::string& type : webhook.events) out.value(type);
  return out.end_array();
}

void write_webhook(JsonWriter& out, const Webhook& webhook) { begin_webhook(out, webhook).end_object(); }

/// A URL's path and query often hold a token, so only its host is kept.
std::string audited_webhook(const Webhook& webhook) {
  const WebAddress to = destination_of(webhook.url).value_or(WebAddress{});
  JsonWriter out;
  out.begin_object().member("version", webhook.version).member("host", to.host + ":" + to.port);
  out.member("enabled", webhook.enabled).key("events").begin_array();
  for (const std::string& type : webhook.events) out.value(type);
  return out.end_array().end_object().take();
}

AuditedChange change_to_webhook(std::string_view name, std::string action, std::string before, std::string after) {
  return {.action = std::move(action),
          .target_kind = "webhook",
          .target = std::string{name},
          .before = std::move(before),
          .after = std::move(after)};
}

void lock_webhook(Connection& db, std::string_view name) { db.lock(std::string{"webhook "}.append(name)); }

void write_delivery(JsonWriter& out, const Delivery& delivery) {
  out.begin_object().member("id", delivery.id).member("type", delivery.type);
  out.member("status", delivery.next_attempt_at ? "pending" : "failed");
  out.member("created_at", time_text(delivery.created_at)).member("attempts", delivery.attempts);
  if (const auto next = delivery.next_attempt_at) {
    out.member("next_attempt_at", time_text(*next == kDueAtOnce ? delivery.created_at : *next));
  }
  if (!delivery.error.empty()) out.member("error", delivery.error);
  out.end_object();
}

}  // namespace

std::optional<std::string> refusal_to_call(const Settings& settings, const std::string& url) {
  const auto to = url.size() <= kLongestUrl ? destination_of(url) : std::nullopt;
  if (!to) return fmt::format("must be an http or https URL of at most {} bytes, with no user name", kLongestUrl);
  const std::string with_port = to->host + ":" + to->port;
  const auto allows = [&](const std::string& allowed) {
    return equal_ignoring_case(allowed, to->host) || equal_ignoring_case(allowed, with_port);
  };
  if (std::ranges::any_of(settings.webhook_hosts, allows)) return std::nullopt;
  return fmt::format("the service may not call {}; start it with --webhook-host to allow that", quote(with_port));
}

void check_webhook_host(const std::string& allowed) {
  if (!refusal_to_call({.webhook_hosts = {allowed}}, "http://" + allowed) && allowed.find('*') == std::string::npos)
    return;
  throw InvalidInput("", "--webhook-host takes HOST or HOST:PORT, not " + quote(allowed));
}

WebhookDocument put_webhook(App& app, const std::string& name, const Json& document, const Precondition& precondition,
                            const Author& author) {
  check_name_length("a webhook's name", name);
  Webhook webhook = read_webhook(app.settings, document);
  webhook.name = name;
  const bool is_new = app.db.write([&](Connection& db) {
    lock_webhook(db, name);
    const auto current = store::find_webhook(db, name);
    if (document.find("secret") == nullptr || document.at("secret").is_null())
      webhook.secret = current ? current->secret : new_webhook_secret();
    webhook.version = current ? current->version : 0;
    if (current == webhook) return false;
    precondition.check(webhook.version++);
    if (current && current->events != webhook.events && document.find("events") == nullptr) {
      throw InvalidInput("/events", "the webhook takes only some types of event; list them, or give null for all");
    }
    store::put_webhook(db, webhook);
    store::audit(db, author,
                 change_to_webhook(name, "webhook.configure", current ? audited_webhook(*current) : "",
                                   audited_webhook(webhook)),
                 app.now());
    return !current;
  });
  JsonWriter out;
  return {begin_webhook(out, webhook).member("secret", webhook.secret).end_object().take(), webhook.version, is_new};
}

WebhookDocument get_webhook(App& app, std::string_view name) {
  const Webhook webhook = app.db.read([&](Connection& db) { return require_webhook(db, name); });
  JsonWriter out;
  return {begin_webhook(out, webhook).end_object().take(), webhook.version};
}

std::string list_webhooks(App& app, const Page& page) {
  const auto rows =
      app.db.read([&](Connection& db) { return store::list_webhooks(db, page.after().value_or(""), page.fetch()); });
  return page.document(rows, write_webhook, [](const Webhook& row) { return row.name; });
}

void delete_webhook(App& app, std::string_view name, const Precondition& precondition, const Author& author) {
  app.db.write([&](Connection& db) {
    lock_webhook(db, name);
    const Webhook webhook = require_webhook(db, name);
    precondition.check(webhook.version);
    store::delete_webhook(db, name);
    store::audit(db, author, change_to_webhook(name, "webhook.delete", audited_webhook(webhook), ""), app.now());
  });
}

std::string list_deliveries(App& app, std::string_view name, std::string_view status, const Page& page) {
  const auto rows = app.db.read([&](Connection& db) {
    return store::list_deliveries(db, require_webhook(db, name).name, status, page.after().value_or(""), page.fetch());
  });
  return page.document(rows, write_delivery, [](const Delivery& row) { return row.id; });
}

std::string retry_deliveries(App& app, std::string_view name, std::optional<std::string_view> id, const Author& author,
                             const Once& once) {
  std::string count;
  once.write(app, [&](Connection& db) {
    require_webhook(db, name);
    const std::int64_t retried = id ? store::retry_delivery(db, name, *id) : store::retry_failed_deliveries(db, name);
    if (id && retried == 0) throw Problem(Problem::kNotFound, "no pending or failed delivery has the id " + quote(*id));
    store::audit(db, author, change_to_webhook(name, "webhook.retry", "", audited_state("retried", retried)),
                 app.now());
    return count = std::to_string(retried);
  });
  return count;
}

}  // namespace riposte
