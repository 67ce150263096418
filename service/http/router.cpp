#include "service/http/router.hpp"

#include <algorithm>
#include <array>

#include "resolver/core/text.hpp"
#include "service/app/late_write.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/http/openapi.hpp"
#include "service/http/problems.hpp"

namespace riposte {
namespace {

constexpr std::array<std::string_view, 5> kMethods{"GET", "PUT", "POST", "PATCH", "DELETE"};

void add_query_parameters(std::vector<QueryParameter>& parameters, const Json& owner) {
  const Json* listed = owner.find("parameters");
  if (listed == nullptr) return;
  for (const Json& entry : listed->children()) {
    const Json& parameter = dereferenced(entry);
    if (parameter.at("in").text() != "query") continue;
    parameters.push_back({.name = parameter.at("name").text(), .schema = &dereferenced(parameter.at("schema"))});
  }
}

/// The number of characters outside a path's `{variables}`.
std::size_t fixed_length(std::string_view path) {
  std::size_t length = 0;
  for (const std::string_view part : split(path, '{')) length += part.substr(part.find('}') + 1).size();
  return length;
}

/// A variable takes at least a character, and runs up to the pattern's next one.
bool match_segment(std::string_view pattern, std::string_view text, PathValues& values) {
  while (!pattern.empty() && !text.empty()) {
    std::size_t taken = 1;
    if (pattern.front() == '{') {
      const std::string_view name = pattern.substr(1, pattern.find('}') - 1);
      pattern.remove_prefix(name.size() + 2);
      taken = pattern.empty() ? text.size() : std::min(text.find(pattern.front(), 1), text.size());
      values.emplace(name, text.substr(0, taken));
    } else if (pattern.front() == text.front()) {
      pattern.remove_prefix(1);
    } else {
      return false;
    }
    text.remove_prefix(taken);
  }
  return pattern.empty() && text.empty();
}

/// Split first, so that an id may hold a `/` as `%2F`.
std::vector<std::string> decoded_segments(std::string_view path) {
  std::vector<std::string> segments;
  for (const std::string_view encoded : split(path, '/')) {
    auto segment = url_text(encoded);
    if (!segment) throw Problem(Problem::kBadRequest, "the path is not percent-encoded UTF-8");
    segments.push_back(std::move(*segment));
  }
  return segments;
}

bool has_path(const Router::Route& route, const std::vector<std::string>& segments, PathValues& values) {
  values.clear();
  return std::ranges::equal(route.segments, segments,
                            [&](auto pattern, const auto& text) { return match_segment(pattern, text, values); });
}

}  // namespace

KeyScope scope_of(const Json& operation, std::string_view name) {
  const Json* security = operation.find("security");
  if (security != nullptr && security->dump() == "[]") return KeyScope::kNone;
  const Json* named = operation.find_pointer("/security/0/key/0");
  if (const auto scope = named != nullptr ? scope_named(named->text()) : std::nullopt) return *scope;
  throw std::logic_error(quote(name) + R"( names no scope: in schema/openapi/, give it "security": [{"key": ["read"]}])"
                                       R"(, with read, play or admin, or "security": [] if it needs no key)");
}

Router::Router(App& app) : app_(app) {
  for (const Json& path : openapi_document().at("paths").children()) {
    for (const Json& operation : path.children()) {
      const auto* method =
          std::ranges::find_if(kMethods, [&](auto name) { return equal_ignoring_case(name, operation.key()); });
      if (method == kMethods.end()) continue;
      Route route{
          .name = std::string(*method) + " " + path.key(), .method = *method, .segments = split(path.key(), '/')};
      route.scope = scope_of(operation, route.name);
      add_query_parameters(route.parameters, operation);
      add_query_parameters(route.parameters, path);
      routes_.push_back(std::move(route));
    }
  }
  std::ranges::stable_sort(routes_, std::greater{},
                           [](const Route& route) { return fixed_length(route.name) - route.method.size(); });
}

void Router::add(std::string_view operation, Handler handler, Lane lane) {
  const auto route = std::ranges::find(routes_, operation, &Route::name);
  if (route == routes_.end()) throw std::logic_error("schema/openapi/ does not describe " + quote(operation));
  if (route->handler != nullptr) throw std::logic_error(quote(operation) + " has two handlers");
  route->handler = handler;
  route->lane = lane;
}

void Router::check_complete() const {
  for (const Route& route : routes_) {
    if (route.handler == nullptr) throw std::logic_error(quote(route.name) + " has no handler");
  }
}

Router::Match Router::match(const HttpRequest& request) const {
  Match found{.segments = decoded_segments(request.path())};
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view{request.method};
  const auto route = std::ranges::find_if(routes_, [&](const Route& each) {
    return each.method == method && has_path(each, found.segments, found.values);
  });
  if (route != routes_.end()) found.route = &*route;
  return found;
}

Reply Router::respond(const HttpRequest& request, const Match& match) const {
  if (match.route == nullptr) return refuse(match.segments);
  const std::string_view target = request.target;
  const std::size_t mark = target.find('?');
  return match.route->handler(
      {.app = app_,
       .request = request,
       .segments = match.segments,
       .path = match.values,
       .query = {mark == std::string_view::npos ? "" : target.substr(mark + 1), match.route->parameters}});
}

Reply Router::respond(const HttpRequest& request) const {
  Reply reply = respond(request, match(request));
  if (reply.write) std::exchange(reply.write, nullptr)->run();
  return reply;
}

Reply Router::refuse(const std::vector<std::string>& segments) const {
  std::string allowed;
  for (PathValues values; const Route& route : routes_) {
    if (!has_path(route, segments, values) || allowed.find(route.method) != std::string::npos) continue;
    allowed.append(allowed.empty() ? "" : ", ").append(route.method);
  }
  if (allowed.empty()) {
    throw Problem(Problem::kNotFound,
                  "no route has the path " + quote(canonical_path(segments)) + "; /openapi.json lists them all");
  }
  Reply refusal = problem_reply(405, "this path takes only " + allowed);
  refusal.headers.emplace_back("Allow", allowed);
  return refusal;
}

}  // namespace riposte
