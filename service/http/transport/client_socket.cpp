#include "service/http/transport/client_socket.hpp"

#include <netdb.h>
#include <netinet/in.h>

#include <poll.h>
#include <algorithm>
#include <array>

namespace riposte {

std::string address_text(const sockaddr_storage& address) {
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(reinterpret_cast<const sockaddr*>(&address), sizeof address, text.data(), text.size(), nullptr, 0,
              NI_NUMERICHOST);
  return text.data();
}

bool ClientSocket::receive() {
  input_.erase(0, used_);
  used_ = 0;
  std::array<char, 65'536> chunk;
  const ssize_t size = recv(descriptor(), chunk.data(), chunk.size(), 0);
  if (size > 0) input_.append(chunk.data(), size);
  return size > 0 || (size < 0 && errno == EAGAIN);
}

bool ClientSocket::has_unreceived() const {
  char byte = 0;
  return recv(descriptor(), &byte, 1, MSG_PEEK) > 0;
}

bool ClientSocket::has_hung_up() const {
  pollfd asked{.fd = descriptor(), .events = POLLRDHUP};
  return poll(&asked, 1, 0) > 0;
}

void ClientSocket::use(std::size_t size) {
  used_ += size;
  if (used_ < input_.size()) return;
  release(input_);
  used_ = 0;
}

bool ClientSocket::send(std::string head, std::string body) {
  head_ = std::move(head);
  body_ = std::move(body);
  sent_ = 0;
  return send_rest();
}

bool ClientSocket::send_rest() {
  const std::size_t of_head = std::min(sent_, head_.size());
  const std::size_t of_body = sent_ - of_head;
  std::array<iovec, 2> parts{
      {{head_.data() + of_head, head_.size() - of_head}, {body_.data() + of_body, body_.size() - of_body}}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  const ssize_t sent = sendmsg(descriptor(), &message, MSG_NOSIGNAL);
  if (sent < 0) return errno == EAGAIN;
  sent_ += sent;
  bytes_sent_ += sent;
  if (sent_ == head_.size() + body_.size()) {
    release(head_);
    release(body_);
  }
  return true;
}

}  // namespace riposte
