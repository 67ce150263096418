#include "service/http/transport/request_head.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

bool header_has(const HttpRequest& request, std::string_view name, std::string_view token) {
  const std::string value = request.header(name).value_or("");
  return std::ranges::any_of(split(value, ','),
                             [&](std::string_view part) { return equal_ignoring_case(trimmed(part), token); });
}

}  // namespace

std::size_t head_size(std::string_view input) {
  std::size_t line = 0;
  for (std::size_t end = input.find('\n'); end != std::string_view::npos; end = input.find('\n', line)) {
    if (end == line || input.substr(line, 2) == "\r\n") return end + 1;
    line = end + 1;
  }
  return input.size() > kHeadLimit ? input.size() : 0;
}

HttpRequest parse_head(std::string_view head) {
  if (head.size() > kHeadLimit) {
    throw Problem(Problem::kHeadersTooLarge,
                  fmt::format("the URL and headers are too large: the limit is {} bytes", kHeadLimit));
  }
  const std::vector<std::string_view> lines = split(trimmed(head), '\n');
  const std::vector<std::string_view> words = split(trimmed(lines.front()), ' ');
  if (words.size() != 3 || (words[2] != "HTTP/1.1" && words[2] != "HTTP/1.0")) {
    throw Problem(Problem::kBadRequest, "the first line must be METHOD /path HTTP/1.1, with any space in it as %20");
  }
  HttpRequest request{
      .method = std::string(words[0]), .target = std::string(words[1]), .version = std::string(words[2])};
  request.headers.reserve(lines.size() - 1);
  for (const std::string_view line : std::span{lines}.subspan(1)) {
    const std::size_t colon = line.find_first_of(": \t");
    if (colon == std::string_view::npos || line[colon] != ':') {
      throw Problem(Problem::kBadRequest, "a header must be Name: value, on one line");
    }
    request.headers.emplace_back(line.substr(0, colon), trimmed(line.substr(colon + 1)));
  }
  return request;
}

bool wants_keep_alive(const HttpRequest& request) {
  return request.version == "HTTP/1.1" && !header_has(request, "Connection", "close");
}

bool expects_continue(const HttpRequest& request) { return header_has(request, "Expect", "100-continue"); }

}  // namespace riposte
