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

  /// Takes the operations from the document. Each then needs its handler. Throws if one names no scope.
  explicit Router(App& app);

  /// `operation` is a method and a path as the document spells it: "GET /v1/battles/{id}". Throws if it is not there.
  void add(std::string_view operation, Handler handler);
  /// Throws if an operation has no handler.
  void check_complete() const;

  /// Throws what the handler throws.
  Reply respond(const HttpRequest& request) const;

 private:
  struct Route {
    std::string method;
    std::string_view path;
    std::vector<std::string_view> segments;
    std::vector<QueryParameter> parameters;
    KeyScope scope = KeyScope::kAdmin;
    Handler handler = nullptr;

    std::string name() const { return (method + " ").append(path); }
  };

  App& app_;
  /// The more specific first.
  std::vector<Route> routes_;
};

}  // namespace riposte
