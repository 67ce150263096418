#pragma once

#include <span>

#include "resolver/json/json.hpp"
#include "resolver/json/writer.hpp"
#include "service/app/app.hpp"
#include "service/app/once.hpp"
#include "service/app/precondition.hpp"
#include "service/audit/audit_store.hpp"
#include "service/http/paging.hpp"
#include "service/webhooks/webhook_store.hpp"

// To add a type of event, define an EventKind, list it in server/background.cpp, describe it in schema/openapi/ and
// docs/backend/webhooks.md, and call `store::queue_event`.

namespace riposte {

struct EventKind {
  /// Such as `attack.settled`.
  std::string_view type;
  /// Writes the payload's `data`, one value, from the subject that was queued.
  void (*write_data)(App& app, JsonWriter& out, const std::string& subject) = nullptr;
};

std::span<const EventKind* const> event_kinds();

/// Why the service may not call this URL, if it may not.
std::optional<std::string> refusal_to_call(const Settings& settings, const std::string& url);

/// Throws InvalidInput unless `allowed` is a HOST or a HOST:PORT.
void check_webhook_host(const std::string& allowed);

/// A resource after a PUT or a GET.
struct WebhookDocument {
  std::string text;
  std::int64_t version = 0;
  bool is_new = false;
};

// Those that take a name throw a Problem with status 404, unless they make the webhook.

/// Only this answer shows the secret.
WebhookDocument put_webhook(App& app, const std::string& name, const Json& document, const Precondition& precondition,
                            const Author& author);
WebhookDocument get_webhook(App& app, std::string_view name);
std::string list_webhooks(App& app, const Page& page);
void delete_webhook(App& app, std::string_view name, const Precondition& precondition, const Author& author);

/// `status` is `pending`, `failed` or empty.
std::string list_deliveries(App& app, std::string_view name, std::string_view status, const Page& page);
/// Sends one delivery again, or with no id every failed one. The receipt, which it gives too, is their number.
std::string retry_deliveries(App& app, std::string_view name, std::optional<std::string_view> id, const Author& author,
                             const Once& once);

/// Starts the thread that empties the outbox.
void start_webhook_sender(App& app);

}  // namespace riposte
