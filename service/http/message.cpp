#include "service/http/message.hpp"

#include "service/base/encoding.hpp"

namespace riposte {

std::optional<std::string> HttpRequest::header(std::string_view name) const {
  std::optional<std::string> joined;
  for (const auto& [key, value] : headers) {
    if (equal_ignoring_case(key, name)) joined = (joined ? *joined + ", " : "").append(value);
  }
  return joined;
}

}  // namespace riposte
