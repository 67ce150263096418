#pragma once

#include <map>
#include <string>

#include "resolver/core/json.hpp"
#include "service/app/app.hpp"
#include "service/http/message.hpp"
#include "service/http/query.hpp"

namespace riposte {

/// The values of a path's `{variables}`.
using PathValues = std::map<std::string_view, std::string>;

/// A request that has found its route. Its path values and its query are checked, decoded text.
struct Call {
  App& app;
  const HttpRequest& request;
  /// The method and the path, spelt the same however the caller encoded it.
  std::string identity;
  PathValues path;
  Query query;

  /// Throws MalformedJson.
  Json json() const {
    if (request.body.empty()) throw MalformedJson("the request needs a JSON body, and has none", "", 0);
    return Json::parse(request.body);
  }
};

}  // namespace riposte
