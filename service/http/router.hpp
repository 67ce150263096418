#pragma once

#include <string>
#include <vector>

#include "service/base/key_scope.hpp"
#include "service/http/call.hpp"

namespace riposte {

/// The scope that an OpenAPI operation needs. Throws if it names none.
KeyScope scope_of(const Json& operation, std::string_view name);

/// Gives each request to the handler of its operation in the OpenAPI document.
class Router {
 public:
  /// It refuses by throwing: Problem, InvalidInput or MalformedJson.
  using Handler = Reply (*)(const Call&);

  /// Monitoring has a few threads of its own, so that it is answered under overload.
  enum class Lane : std::uint8_t { kWork, kMonitoring };

  struct Route {
    /// The method and the path.
    std::string name;
    std::string_view method;
    std::vector<std::string_view> segments;
    std::vector<QueryParameter> parameters;
    KeyScope scope = KeyScope::kAdmin;
    Lane lane = Lane::kWork;
    Handler handler = nullptr;
  };

  struct Match {
    /// Null if no route has that method and path.
    const Route* route = nullptr;
    std::vector<std::string> segments;
    PathValues values;
  };

  /// Takes the operations from the document. Each then needs its handler. Throws if one names no scope.
  explicit Router(App& app);

  /// `operation` is a method and a path as the document spells it: "GET /v1/battles/{id}". Throws if it is not there.
  void add(std::string_view operation, Handler handler, Lane lane = Lane::kWork);
  /// Throws if an operation has no handler.
  void check_complete() const;

  /// Throws a Problem if the path cannot be read.
  Match match(const HttpRequest& request) const;
  /// Throws what the handler throws.
  Reply respond(const HttpRequest& request, const Match& match) const;
  /// The same, with its `write` done.
  Reply respond(const HttpRequest& request) const;

 private:
  Reply refuse(const std::vector<std::string>& segments) const;

  App& app_;
  /// The more specific first.
  std::vector<Route> routes_;
};

}  // namespace riposte
