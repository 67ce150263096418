#include "service/http/request_head.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "service/app/problem.hpp"
#include "service/base/encoding.hpp"
#include "service/http/client_socket.hpp"

namespace riposte {
namespace {

bool header_has(const HttpRequest& request, std::string_view name, std::string_view token) {
  const std::string value = request.header(name).value_or("");
  return std::ranges::any_of(split(value, ','),
                             [&](std::string_view part) { return equal_ignoring_case(trimmed(part), token); });
}

std::string framing_header(const HttpRequest& request, std::size_t body_limit) {
  const auto length = request.header("Content-Length");
  if (const auto transfer = request.header("Transfer-Encoding")) {
    if (!length && equal_ignoring_case(*transfer, "chunked")) return "Transfer-Encoding: chunked";
    throw Problem(Problem::kBadRequest, "Transfer-Encoding can only be chunked, and cannot go with Content-Length");
  }
  const std::int64_t size = parse_integer(length.value_or("0")).value_or(-1);
  if (size < 0) throw Problem(Problem::kBadRequest, "Content-Length must be one whole number");
  if (static_cast<std::size_t>(size) > body_limit) throw Problem(Problem::kTooLarge, body_too_large(body_limit));
  return fmt::format("Content-Length: {}", size);
}

}  // namespace

HttpRequest parse_head(std::string_view head) {
  if (head.size() > ClientSocket::kHeadLimit) {
    throw Problem(Problem::kHeadersTooLarge,
                  fmt::format("the URL and headers are too large: the limit is {} bytes", ClientSocket::kHeadLimit));
  }
  const std::vector<std::string_view> lines = split(trimmed(head), '\n');
  const std::vector<std::string_view> words = split(trimmed(lines.front()), ' ');
  if (words.size() != 3 || (words[2] != "HTTP/1.1" && words[2] != "HTTP/1.0")) {
    throw Problem(Problem::kBadRequest, "the first line must be METHOD /path HTTP/1.1, with any space in it as %20");
  }
  HttpRequest request{
      .method = std::string(words[0]), .target = std::string(words[1]), .version = std::string(words[2])};
  for (const std::string_view line : std::span{lines}.subspan(1)) {
    const std::size_t colon = line.find_first_of(": \t");
    if (colon == std::string_view::npos || line[colon] != ':') {
      throw Problem(Problem::kBadRequest, "a header must be Name: value, on one line");
    }
    request.headers.emplace_back(line.substr(0, colon), trimmed(line.substr(colon + 1)));
  }
  return request;
}

std::string framing_head(const HttpRequest& request, std::size_t body_limit) {
  if (!equal_ignoring_case(request.header("Content-Encoding").value_or("identity"), "identity")) {
    throw Problem(Problem::kUnsupportedEncoding, "a compressed body is not accepted; send it without Content-Encoding");
  }
  // As a POST, any request has its body read, which would otherwise be taken for the next request.
  return fmt::format("POST / HTTP/1.1\r\n{}\r\n{}\r\n", framing_header(request, body_limit),
                     header_has(request, "Expect", "100-continue") ? "Expect: 100-continue\r\n" : "");
}

bool wants_keep_alive(const HttpRequest& request) {
  return request.version == "HTTP/1.1" && !header_has(request, "Connection", "close");
}

std::string body_too_large(std::size_t body_limit) {
  return fmt::format("the body is too large: the limit is {} bytes (--max-body)", body_limit);
}

}  // namespace riposte
