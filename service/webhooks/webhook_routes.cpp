#include "resolver/core/text.hpp"
#include "service/base/problem.hpp"
#include "service/http/paging.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/webhooks/webhooks.hpp"

namespace riposte {
namespace {

JsonWriter& begin_webhook(JsonWriter& out, const Webhook& webhook) {
  out.begin_object().member("name", webhook.name).member("version", webhook.version).member("url", webhook.url);
  out.member("enabled", webhook.enabled).key("events").begin_array();
  for (const std::string& type : webhook.events) out.value(type);
  return out.end_array();
}

void write_webhook(JsonWriter& out, const Webhook& webhook) { begin_webhook(out, webhook).end_object(); }

void write_delivery(JsonWriter& out, const Delivery& delivery) {
  out.begin_object().member("id", delivery.id).member("type", delivery.type);
  out.member("status", delivery.next_attempt_at ? "pending" : "failed");
  out.member("created_at", time_text(delivery.created_at)).member("attempts", delivery.attempts);
  if (delivery.next_attempt_at) out.member("next_attempt_at", time_text(*delivery.next_attempt_at));
  if (!delivery.error.empty()) out.member("error", delivery.error);
  out.end_object();
}

Reply put_webhook(const Call& call) {
  const auto [stored, is_new] = put_webhook(call.app, call.path.at("name"), call.json(), precondition_of(call));
  JsonWriter out;
  begin_webhook(out, stored).member("secret", stored.secret).end_object();
  return {out.take(), is_new ? 201 : 200, {version_tag(stored.version)}};
}

Reply get_webhook(const Call& call) {
  const Webhook webhook = call.app.db.read([&](Connection& db) { return require_webhook(db, call.path.at("name")); });
  JsonWriter out;
  write_webhook(out, webhook);
  return tagged_reply(out.take(), webhook.version);
}

Reply list_webhooks(const Call& call) {
  const Page page{call};
  const auto rows = call.app.db.read(
      [&](Connection& db) { return store::list_webhooks(db, page.after().value_or(""), page.fetch()); });
  return page.reply(rows, write_webhook, [](const Webhook& row) { return row.name; });
}

Reply remove_webhook(const Call& call) {
  call.app.db.write([&](Connection& db) { store::delete_webhook(db, require_webhook(db, call.path.at("name")).name); });
  return {.status = 204};
}

Reply list_deliveries(const Call& call) {
  const Page page{call};
  const auto rows = call.app.db.read([&](Connection& db) {
    return store::list_deliveries(db, require_webhook(db, call.path.at("name")).name,
                                  call.query.text("status").value_or(""), page.after().value_or(""), page.fetch());
  });
  return page.reply(rows, write_delivery, [](const Delivery& row) { return row.id; });
}

Reply retry(const Call& call) {
  const auto accepted = [](const std::string& count) -> Reply { return {R"({"retried":)" + count + "}", 202}; };
  const auto perform = [&](const Once& once) {
    const Time now = call.app.now();
    std::string count;
    once.write(call.app, [&](Connection& db) {
      const std::string name = require_webhook(db, call.path.at("name")).name;
      if (!call.path.contains("id")) return count = std::to_string(store::retry_failed_deliveries(db, name, now));
      if (store::retry_delivery(db, name, call.path.at("id"), now) > 0) return count = "1";
      throw Problem(Problem::kNotFound, "no pending or failed delivery has the id " + quote(call.path.at("id")));
    });
    return accepted(count);
  };
  return answer_once(call, Json{}, perform, accepted);
}

}  // namespace

void add_webhook_routes(Router& router) {
  router.add("GET /v1/webhooks", list_webhooks);
  router.add("PUT /v1/webhooks/{name}", put_webhook);
  router.add("GET /v1/webhooks/{name}", get_webhook);
  router.add("DELETE /v1/webhooks/{name}", remove_webhook);
  router.add("GET /v1/webhooks/{name}/deliveries", list_deliveries);
  router.add("POST /v1/webhooks/{name}/retry", retry);
  router.add("POST /v1/webhooks/{name}/deliveries/{id}/retry", retry);
}

}  // namespace riposte
