#include "service/http/transport/answer.hpp"

#include <fmt/format.h>
#include <array>
#include <ctime>

namespace riposte {
namespace {

/// It is worked out once a second, since gmtime_r takes a lock that all threads share.
const char* http_date() {
  thread_local std::time_t dated = -1;
  thread_local std::array<char, 32> date{};
  if (const std::time_t now = std::time(nullptr); now != dated) {
    std::tm parts{};
    std::strftime(date.data(), date.size(), "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&now, &parts));
    dated = now;
  }
  return date.data();
}

}  // namespace

std::string answer_head(const Reply& reply, bool keep_alive, bool is_chunked) {
  std::string head;
  head.reserve(512);
  head.append("HTTP/1.1 ").append(std::to_string(reply.status)).append(" ").append(status_name(reply.status));
  const auto add = [&](std::string_view name, std::string_view value) {
    // A line break would let a value add headers of its own.
    if (value.find('\r') != std::string_view::npos || value.find('\n') != std::string_view::npos) return;
    head.append("\r\n").append(name).append(": ").append(value);
  };
  add("Date", http_date());
  if (!keep_alive) add("Connection", "close");
  for (const auto& [name, value] : reply.headers) add(name, value);
  if (reply.more) {
    add("Content-Type", reply.content_type);
    if (is_chunked) add("Transfer-Encoding", "chunked");
  } else if (reply.status != 204 && reply.status != 304) {
    if (!reply.body.empty()) add("Content-Type", reply.content_type);
    add("Content-Length", std::to_string(reply.body.size()));
  }
  head += "\r\n\r\n";
  return head;
}

std::string as_chunk(std::string part) {
  return part.empty() ? std::move(part) : fmt::format("{:x}\r\n{}\r\n", part.size(), part);
}

}  // namespace riposte
