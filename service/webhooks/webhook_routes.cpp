#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/webhooks/webhooks.hpp"

namespace riposte {
namespace {

Reply webhook_reply(WebhookDocument webhook) {
  return {std::move(webhook.text), webhook.is_new ? 201 : 200, {version_tag(webhook.version)}};
}

Reply retry(const Call& call) {
  const auto accepted = [](const std::string& count) -> Reply { return {R"({"retried":)" + count + "}", 202}; };
  const auto id = call.path.contains("id") ? std::optional<std::string_view>{call.path.at("id")} : std::nullopt;
  return answer_once(
      call, Json{},
      [&](const Once& once) {
        return accepted(retry_deliveries(call.app, call.path.at("name"), id, call.author(), once));
      },
      accepted);
}

}  // namespace

void add_webhook_routes(Router& router) {
  router.add("GET /v1/webhooks", [](const Call& call) -> Reply { return {list_webhooks(call.app, Page{call})}; });
  router.add("PUT /v1/webhooks/{name}", [](const Call& call) {
    return webhook_reply(
        put_webhook(call.app, call.path.at("name"), call.json(), precondition_of(call), call.author()));
  });
  router.add("GET /v1/webhooks/{name}",
             [](const Call& call) { return webhook_reply(get_webhook(call.app, call.path.at("name"))); });
  router.add("DELETE /v1/webhooks/{name}", [](const Call& call) -> Reply {
    delete_webhook(call.app, call.path.at("name"), precondition_of(call), call.author());
    return {.status = 204};
  });
  router.add("GET /v1/webhooks/{name}/deliveries", [](const Call& call) -> Reply {
    return {list_deliveries(call.app, call.path.at("name"), call.query.text("status").value_or(""), Page{call})};
  });
  router.add("POST /v1/webhooks/{name}/retry", retry);
  router.add("POST /v1/webhooks/{name}/deliveries/{id}/retry", retry);
}

}  // namespace riposte
