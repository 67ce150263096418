#include "service/http/call.hpp"

#include <fmt/format.h>

#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {

std::string canonical_path(const std::vector<std::string>& segments) {
  std::string path;
  for (const std::string& segment : segments) path += percent_encode(segment) + '/';
  path.pop_back();
  return path;
}

std::string Call::identity() const {
  return (request.method == "HEAD" ? "GET" : request.method) + " " + canonical_path(segments);
}

Author Call::author() const {
  return checked({.via = "api", .key = request.caller, .note = std::string{query.text("note").value_or("")}});
}

Json Call::json() const {
  const std::string& body = request.body;
  if (body.empty()) throw MalformedJson("the request needs a JSON body, and has none", "", 0);
  try {
    return Json::parse(body, {.most_values = request.value_limit});
  } catch (const TooManyValues&) {
    throw Problem(Problem::kTooLarge, fmt::format("the body holds too many JSON values: the limit is {} (--max-values)",
                                                  request.value_limit));
  }
}

}  // namespace riposte
