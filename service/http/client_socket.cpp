#include "service/http/client_socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

namespace riposte {

bool ClientSocket::receive() {
  input_.erase(0, used_);
  used_ = 0;
  std::array<char, 16'384> chunk;
  const ssize_t size = recv(descriptor(), chunk.data(), chunk.size(), 0);
  if (size > 0) input_.append(chunk.data(), size);
  return size > 0 || (size < 0 && errno == EAGAIN);
}

std::optional<std::string> ClientSocket::take_head() {
  // Some clients send a blank line after a body.
  used_ = std::min(input_.find_first_not_of("\r\n", used_), input_.size());
  const std::string_view waiting = std::string_view{input_}.substr(used_);
  std::size_t line = 0;
  for (std::size_t end = waiting.find('\n'); end != std::string_view::npos; end = waiting.find('\n', line)) {
    if (end == line || waiting.substr(line, 2) == "\r\n") {
      used_ += end + 1;
      return std::string{waiting.substr(0, end + 1)};
    }
    line = end + 1;
  }
  if (waiting.size() <= kHeadLimit) return std::nullopt;
  discard_input();
  return std::string{waiting};
}

std::size_t ClientSocket::read(std::span<char> into, Deadline deadline) {
  while (used_ == input_.size()) {
    if (!wait_for(POLLIN, deadline) || !receive()) return 0;
  }
  const std::size_t size = input_.copy(into.data(), into.size(), used_);
  used_ += size;
  return size;
}

bool ClientSocket::write(std::string_view first, std::string_view second, Deadline deadline) {
  while (!first.empty() || !second.empty()) {
    std::array parts{iovec{const_cast<char*>(first.data()), first.size()},
                     iovec{const_cast<char*>(second.data()), second.size()}};
    const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
    const ssize_t sent = sendmsg(descriptor(), &message, MSG_NOSIGNAL);
    if (sent < 0) {
      if (errno != EAGAIN || !wait_for(POLLOUT, deadline)) return false;
      continue;
    }
    const std::size_t of_first = std::min<std::size_t>(sent, first.size());
    first.remove_prefix(of_first);
    second.remove_prefix(sent - of_first);
  }
  return true;
}

bool ClientSocket::wait_for(short event, Deadline deadline) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  pollfd watched{.fd = descriptor(), .events = event};
  return left.count() > 0 && poll(&watched, 1, static_cast<int>(left.count())) != 0;
}

}  // namespace riposte
