#pragma once

#include <map>
#include <string>

#include "resolver/json/json.hpp"
#include "service/app/app.hpp"
#include "service/audit/audit.hpp"
#include "service/http/message.hpp"
#include "service/http/query.hpp"

namespace riposte {

/// The values of a path's `{variables}`.
using PathValues = std::map<std::string_view, std::string>;

/// A request that has found its route. Its path values and its query are checked, decoded text.
struct Call {
  App& app;
  const HttpRequest& request;
  const std::vector<std::string>& segments;
  const PathValues& path;
  Query query;

  /// The method and the path, spelt the same however the caller encoded it.
  std::string identity() const;
  /// For a route that takes a `note`. Throws InvalidInput.
  Author author() const;

  /// Throws MalformedJson, or a Problem if it holds too much.
  Json json() const;
};

/// The path that has these decoded segments.
std::string canonical_path(const std::vector<std::string>& segments);

}  // namespace riposte
