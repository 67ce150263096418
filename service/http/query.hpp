#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "resolver/core/ids.hpp"
#include "resolver/json/json.hpp"
#include "service/base/clock.hpp"

namespace riposte {

/// A query parameter as the OpenAPI document declares it.
struct QueryParameter {
  std::string_view name;
  const Json* schema = nullptr;
};

/// A request's query, checked against its route's parameters. Of a schema it knows `type` (boolean, integer, string,
/// or array for a parameter that may repeat), `minimum`, `maximum`, `enum`, `format: date-time` and `default`.
/// Asking for a name that is not declared is a logic_error.
class Query {
 public:
  /// Throws InvalidInput with every unknown, repeated or ill-formed parameter.
  Query(std::string_view query, std::span<const QueryParameter> declared);

  /// Each of these gives the schema's default, if it has one, for a parameter that was left out.
  std::optional<std::string_view> text(std::string_view name) const;
  std::optional<std::int64_t> integer(std::string_view name) const;
  std::optional<Time> time(std::string_view name) const;
  std::optional<Side> side(std::string_view name) const;
  bool flag(std::string_view name) const { return text(name) == "true"; }

  /// Every value of a parameter that may repeat.
  const std::vector<std::string>& all(std::string_view name) const { return values_[index_of(name)]; }

  /// The values of `each`, and those of `joined` with commas between them. Nothing if neither is given. Throws
  /// InvalidInput if there are more than `most`.
  std::optional<std::vector<std::string>> list(std::string_view joined, std::string_view each, std::size_t most) const;

 private:
  std::size_t index_of(std::string_view name) const;
  /// Gives what is wrong with it, if anything.
  std::optional<std::string> add(std::string_view pair);

  std::span<const QueryParameter> declared_;
  std::vector<std::vector<std::string>> values_;
};

/// A part of a URL as text. Gives nothing if it is not percent-encoded UTF-8.
std::optional<std::string> url_text(std::string_view encoded);

}  // namespace riposte
