#pragma once

#include <span>

#include "resolver/json/json.hpp"
#include "resolver/json/writer.hpp"
#include "service/app/app.hpp"
#include "service/app/precondition.hpp"
#include "service/webhooks/webhook_store.hpp"

// To add a type of event, define an EventKind, list it in app.cpp, describe it in schema/openapi/ and
// docs/webhooks.md, and call `store::queue_event`.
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

struct PutWebhook {
  Webhook stored;
  bool is_new = false;
};

PutWebhook put_webhook(App& app, const std::string& name, const Json& document, const Precondition& precondition);

/// Throws a Problem with status 404.
Webhook require_webhook(Connection& db, std::string_view name);

/// Starts the thread that empties the outbox.
void start_webhook_sender(App& app);

}  // namespace riposte
