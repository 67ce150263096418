#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "service/base/text_stream.hpp"

namespace riposte {

/// A request as it was sent. Nothing in it is decoded, or known to be UTF-8.
struct HttpRequest {
  std::string method;
  /// The path and the query.
  std::string target;
  std::string version;
  /// Without `Accept`, `Cookie` and `Range`.
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
  /// The name of its API key, once that is checked.
  std::string caller;
  /// The most JSON values that its body may hold: parsed, each takes far more memory than its text.
  std::size_t value_limit = 500'000;

  std::string_view path() const { return std::string_view{target}.substr(0, target.find('?')); }
  /// A header that was sent several times has its values joined by commas.
  std::optional<std::string> header(std::string_view name) const;
};

class LateWrite;
class Waiting;

struct Reply {
  std::string body;
  int status = 200;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string_view content_type = "application/json";
  /// When set, the answer comes from it later, and gains these headers. See waiting.hpp.
  std::shared_ptr<Waiting> waiting;
  /// What follows `body`, if that is only the start.
  TextStream more;
  /// When set, it must be done before any of this is sent.
  std::shared_ptr<LateWrite> write;
  /// For the log alone: why the service failed.
  std::string failure;
};

/// Such as "Not Found".
std::string_view status_name(int status);

}  // namespace riposte
