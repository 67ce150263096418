#include "service/http/gateway.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/http/compression.hpp"
#include "service/http/problems.hpp"

namespace riposte {
namespace {

/// Without a key, a path that is not there is refused like one that is.
KeyScope needed_scope(const Router::Match& match) {
  return match.route != nullptr ? match.route->scope : KeyScope::kRead;
}

/// The id of the battle, attack or job that a request names or has made.
std::string_view subject_of(const Exchange& exchange, const Reply& reply) {
  std::string_view id;
  if (const auto named = exchange.match.values.find("id"); named != exchange.match.values.end()) id = named->second;
  for (const auto& [name, value] : reply.headers) {
    if (name == "Location" && exchange.request.method == "POST")
      id = std::string_view{value}.substr(value.rfind('/') + 1);
  }
  return reply.status < 400 || reply.status == 500 ? id : "";
}

/// As W3C Trace Context has it: a version, a trace, a parent and flags, in hex.
bool is_traceparent(std::string_view text) {
  return std::ranges::equal(split(text, '-'), std::array<std::size_t, 4>{2, 32, 16, 2}, is_hex);
}

/// Whether If-None-Match has the reply's ETag. A proxy that compresses marks the tag as weak, which still matches.
bool is_unchanged(const HttpRequest& request, const Reply& reply) {
  if (reply.status != 200 || (request.method != "GET" && request.method != "HEAD")) return false;
  const auto tag = std::ranges::find(reply.headers, "ETag", &std::pair<std::string, std::string>::first);
  if (tag == reply.headers.end()) return false;
  const std::string held = request.header("If-None-Match").value_or("");
  return held == "*" || std::ranges::any_of(split(held, ','), [&](std::string_view each) {
           each = trimmed(each);
           return each.substr(each.starts_with("W/") ? 2 : 0) == tag->second;
         });
}

}  // namespace

Gateway::Gateway(const Router& router, const Guard& guard)
    : router_(router), guard_(guard), id_prefix_(random_secret().substr(0, 12)) {}

std::optional<Reply> Gateway::admit(Exchange& exchange) {
  HttpRequest& request = exchange.request;
  if (auto id = request.header("X-Request-Id"); id && is_loggable_word(*id)) exchange.id = std::move(*id);
  exchange.allowed_origin = guard_.allowed_origin(request);
  if (auto answer = guard_.preflight(request)) return answer;
  exchange.match = router_.match(request);
  const KeyScope needed = needed_scope(exchange.match);
  exchange.unchecked = needed != KeyScope::kNone && guard_.has_strange_key(request);
  return exchange.unchecked ? std::nullopt : guard_.check(request, needed);
}

Reply Gateway::respond(Exchange& exchange) const {
  if (exchange.unchecked) {
    guard_.look_up(exchange.request);
    if (auto refusal = guard_.check(exchange.request, needed_scope(exchange.match))) return std::move(*refusal);
  }
  return router_.respond(exchange.request, exchange.match);
}

void Gateway::complete(Exchange& exchange, Reply& reply, std::string_view peer) {
  if (exchange.id.empty()) exchange.id = fmt::format("{}-{}", id_prefix_, ++serial_);
  if (is_unchanged(exchange.request, reply)) {
    reply.status = 304;
    reply.body.clear();
  }
  if (reply.content_type == kProblemType) {
    reply.body.insert(reply.body.size() - 1, fmt::format(R"(,"request_id":"{}")", exchange.id));
  }
  compress_if_accepted(exchange.request, reply);
  reply.headers.emplace_back("X-Request-Id", exchange.id);
  reply.headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (guard_.allows_origins()) reply.headers.emplace_back("Vary", "Origin");
  if (exchange.allowed_origin) {
    reply.headers.emplace_back("Access-Control-Allow-Origin", *exchange.allowed_origin);
    reply.headers.emplace_back("Access-Control-Expose-Headers", "*");
  }

  const auto taken = std::chrono::steady_clock::now() - exchange.received_at;
  const std::string_view route =
      exchange.match.route != nullptr ? std::string_view{exchange.match.route->name} : "none";
  metrics().count_request(route, reply.status, exchange.waited ? std::nullopt : std::optional{taken});

  // The path, the query and the headers stay out: they hold players' ids, and a key that was put in the wrong place.
  JsonWriter line;
  line.begin_object().member("message", "request").member("request_id", exchange.id).member("route", route);
  if (const std::string_view id = subject_of(exchange, reply); is_loggable_word(id)) line.member("id", id);
  line.member("status", reply.status).member("ms", static_cast<double>(taken / std::chrono::microseconds{1}) / 1e3);
  line.member("bytes_in", exchange.body_size).member("bytes_out", reply.body.size()).member("peer", peer);
  if (reply.more) line.member("streamed", true);
  if (const auto trace = exchange.request.header("traceparent"); trace && is_traceparent(*trace))
    line.member("traceparent", *trace);
  if (!exchange.request.caller.empty()) line.member("key", exchange.request.caller);
  const std::string& failure = reply.failure;
  if (!failure.empty()) line.member("error", is_plain_text(failure) ? failure : percent_encode(failure));
  log_record(line.end_object().take(), !failure.empty());
}

}  // namespace riposte
