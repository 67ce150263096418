#include "service/http/guard.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>

#include "service/base/encoding.hpp"
#include "service/http/problems.hpp"

namespace riposte {
namespace {

std::string lower_case(std::string_view text) {
  std::string lower{text};
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

std::string bearer_token(const HttpRequest& request) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string header = request.header("Authorization").value_or("");
  const std::string_view text = header;
  if (!equal_ignoring_case(text.substr(0, kScheme.size()), kScheme)) return "";
  return std::string(trimmed(text.substr(kScheme.size())));
}

Reply challenge(int status, std::string_view detail, std::string_view parameters) {
  Reply reply = problem_reply(status, detail);
  reply.headers.emplace_back("WWW-Authenticate", fmt::format(R"(Bearer realm="riposte"{})", parameters));
  return reply;
}

Reply foreign_origin() {
  return problem_reply(403, "the Origin is another site's; to let its pages call, start with --allow-origin ORIGIN");
}

}  // namespace

std::optional<std::string> normal_origin(std::string_view text) {
  std::string origin = lower_case(trimmed(text));
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t mark = origin.find("://");
  if (mark == 0 || mark == std::string::npos || mark + 3 == origin.size()) return std::nullopt;
  if (origin.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]", mark + 3) != std::string::npos) {
    return std::nullopt;
  }
  const std::string_view usual_port = origin.starts_with("https:") ? ":443" : ":80";
  if (origin.ends_with(usual_port)) origin.resize(origin.size() - usual_port.size());
  return origin;
}

bool Guard::has_strange_key(const HttpRequest& request) const {
  const std::string token = bearer_token(request);
  return token.starts_with(kKeyPrefix) && !keys_.find(token);
}

void Guard::look_up(const HttpRequest& request) const { keys_.look_up(bearer_token(request)); }

std::optional<Reply> Guard::check(HttpRequest& request, KeyScope needed) const {
  // An exposed service stays shut even if its keys vanish, as when an old backup is restored.
  if (keys_.empty() && (!policy_.exposed || policy_.insecure_no_keys)) return check_place(request);
  if (needed == KeyScope::kNone) return std::nullopt;

  const std::string token = bearer_token(request);
  if (token.empty()) return challenge(401, "this needs an API key, sent as Authorization: Bearer KEY", "");
  const auto entry = keys_.find(token);
  if (entry) request.caller = entry->key.name;
  if (!entry || entry->key.revoked_at) {
    return challenge(401, entry ? "the API key is revoked" : "the API key is unknown", R"(, error="invalid_token")");
  }
  if (const std::int64_t rate = entry->key.rate.value_or(policy_.rate);
      rate > 0 && !entry->allowance->take(rate, now_())) {
    return problem_reply(429, fmt::format("too many requests: the key's limit is {} a second", rate));
  }
  if (entry->key.scope >= needed) return std::nullopt;
  return challenge(
      403, fmt::format("this needs the scope {}, and the key has {}", scope_name(needed), scope_name(entry->key.scope)),
      fmt::format(R"(, error="insufficient_scope", scope="{}")", scope_name(needed)));
}

std::optional<Reply> Guard::check_place(const HttpRequest& request) const {
  // A browser always sends it.
  const std::string host = lower_case(request.header("Host").value_or("localhost"));
  if (!is_local(host)) {
    return problem_reply(403,
                         "the Host is not local, and the service has no API key; make one with `riposte keys create`, "
                         "or start with --allow-host NAME");
  }
  const auto origin = request.header("Origin");
  if (!origin || origin == "http://" + host || origin == "https://" + host || allowed_origin(request)) return {};
  return foreign_origin();
}

bool Guard::is_local(std::string_view host) const {
  if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    if (!parse_integer(host.substr(colon + 1))) return false;
    host = host.substr(0, colon);
  }
  // Another site can point its own name at this machine, but cannot be served from this machine's address.
  if (in_addr v4{}; inet_pton(AF_INET, std::string(host).c_str(), &v4) == 1) {
    return policy_.exposed || ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  if (host.starts_with('[') && host.ends_with(']')) return policy_.exposed || host == "[::1]";
  if (host.ends_with('.')) host.remove_suffix(1);
  return host == "localhost" || host.ends_with(".localhost") ||
         std::ranges::any_of(policy_.hosts, [&](const std::string& name) { return equal_ignoring_case(name, host); });
}

std::optional<std::string> Guard::allowed_origin(const HttpRequest& request) const {
  if (policy_.origins.empty()) return std::nullopt;
  const auto origin = request.header("Origin");
  return origin && std::ranges::count(policy_.origins, *origin) > 0 ? origin : std::nullopt;
}

std::optional<Reply> Guard::preflight(const HttpRequest& request) const {
  if (request.method != "OPTIONS" || !request.header("Access-Control-Request-Method")) return std::nullopt;
  if (!allowed_origin(request)) return foreign_origin();
  // `*` does not cover Authorization.
  return Reply{.status = 204,
               .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, PUT, POST, PATCH, DELETE"},
                           {"Access-Control-Allow-Headers", "Authorization, *"},
                           {"Access-Control-Max-Age", "7200"}}};
}

}  // namespace riposte
