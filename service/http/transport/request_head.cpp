#include "service/http/transport/request_head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/http/transport/httplib_server.hpp"

// httplib parses the head. Before that, it is rid of what httplib would misread, skip in silence or act on.
namespace riposte {
namespace {

/// httplib's own limits, which are compiled into it. Only its newer versions count headers.
constexpr std::size_t kLongestLine = 8'192;
constexpr std::size_t kMostHeaders = 100;

/// The service reads none of these. httplib would refuse an odd `Accept` or `Range`, a long `Range` overflows its
/// regex's stack, and a browser's cookies for localhost can pass its limit on a line.
constexpr auto kIgnoredHeaders = std::to_array<std::string_view>({"Accept", "Cookie", "Range"});

[[noreturn]] void refuse_head() {
  throw Problem(Problem::kBadRequest,
                "the request is not well-formed HTTP: its first line must be METHOD /path HTTP/1.1, with a standard "
                "method and any space as %20, and its headers must agree on the body's length");
}

void end_line(std::string& screened, std::size_t line_start) {
  screened += "\r\n";
  if (screened.size() - line_start <= kLongestLine) return;
  throw Problem(Problem::kHeadersTooLarge,
                fmt::format("the path or a header is too large: the limit is {} bytes", kLongestLine));
}

/// Gives the query, with its `?`, which it leaves out. httplib would drop a repeated parameter, refuse a second `?`,
/// and count the query against its limit on a line.
std::string_view screen_first_line(std::string& screened, std::string_view line) {
  const std::size_t begin = std::min(line.find('?'), line.size());
  const std::size_t end = std::min(line.find(' ', begin), line.size());
  screened.append(line.substr(0, begin)).append(line.substr(end));
  end_line(screened, 0);
  return line.substr(begin, end - begin);
}

/// Whether it added the line.
bool screen_header(std::string& screened, std::string_view line) {
  const std::size_t colon = line.find_first_of(": \t");
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; };
  // Older versions skip such a line, where a proxy may have taken it for the body's length.
  if (colon == 0 || colon == std::string_view::npos || line[colon] != ':' || std::ranges::any_of(line, is_control)) {
    throw Problem(Problem::kBadRequest, "a header must be Name: value, on one line");
  }
  const std::string_view name = line.substr(0, colon);
  if (std::ranges::any_of(kIgnoredHeaders, [&](auto ignored) { return equal_ignoring_case(name, ignored); })) {
    return false;
  }
  const std::size_t start = screened.size();
  for (const char c : line) {
    screened += c;
    if (kHttplibDecodesHeaders && c == '%') screened += "25";
  }
  // Older versions drop a header that is empty.
  if (kHttplibDecodesHeaders && trimmed(line.substr(colon + 1)).empty()) screened += "%20";
  end_line(screened, start);
  return true;
}

/// In `http://host/path`, which a client sends to a proxy, the host takes the place of any `Host` header.
void take_host_from_target(httplib::Request& request) {
  const std::string_view target = request.target;
  const std::string_view scheme = target.substr(0, target.find("://"));
  if (scheme == target || !(equal_ignoring_case(scheme, "http") || equal_ignoring_case(scheme, "https"))) return;
  const std::string_view rest = target.substr(scheme.size() + 3);
  const std::size_t slash = std::min(rest.find('/'), rest.size());
  request.headers.erase("Host");
  request.headers.emplace("Host", std::string(rest.substr(0, slash)));
  request.target = slash < rest.size() ? std::string(rest.substr(slash)) : "/";
}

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
  std::string screened;
  screened.reserve(head.size());
  const std::string_view query = screen_first_line(screened, trimmed(lines.front()));
  std::size_t headers = 0;
  for (std::string_view line : std::span{lines}.subspan(1)) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (screen_header(screened, line) && ++headers > kMostHeaders) {
      throw Problem(Problem::kHeadersTooLarge, fmt::format("too many headers: the limit is {}", kMostHeaders));
    }
  }

  thread_local HttplibServer server;
  HttpRequest request;
  server.process(screened += "\r\n", [&](httplib::Request& parsed) {
    take_host_from_target(parsed);
    request = {.method = parsed.method, .target = parsed.target + std::string(query), .version = parsed.version};
    request.headers.reserve(parsed.headers.size());
    for (const auto& [name, value] : parsed.headers) request.headers.emplace_back(name, trimmed(value));
    // With no headers, httplib goes on to look for no body.
    parsed.headers.clear();
  });
  if (request.method.empty()) refuse_head();
  return request;
}

bool wants_keep_alive(const HttpRequest& request) {
  return request.version == "HTTP/1.1" && !header_has(request, "Connection", "close");
}

bool expects_continue(const HttpRequest& request) { return header_has(request, "Expect", "100-continue"); }

}  // namespace riposte
