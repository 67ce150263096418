#include "service/http/call.hpp"

#include <fmt/core.h>

#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

/// A comma or an opening bracket comes before every value but the first.
std::size_t count_json_values(std::string_view text) {
  std::size_t count = 1;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (!in_string && (text[i] == ',' || text[i] == '[' || text[i] == '{')) {
      ++count;
    }
  }
  return count;
}

}  // namespace

std::string canonical_path(const std::vector<std::string>& segments) {
  std::string path;
  for (const std::string& segment : segments) path += percent_encode(segment) + '/';
  path.pop_back();
  return path;
}

std::string Call::identity() const {
  return (request.method == "HEAD" ? "GET" : request.method) + " " + canonical_path(segments);
}

Json Call::json() const {
  const std::string& body = request.body;
  if (body.empty()) throw MalformedJson("the request needs a JSON body, and has none", "", 0);
  if (body.size() > request.value_limit && count_json_values(body) > request.value_limit) {
    throw Problem(Problem::kTooLarge, fmt::format("the body holds too many JSON values: the limit is {} (--max-values)",
                                                  request.value_limit));
  }
  return Json::parse(body);
}

}  // namespace riposte
