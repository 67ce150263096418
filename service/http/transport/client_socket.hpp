#pragma once

#include <sys/socket.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "service/http/descriptor.hpp"

namespace riposte {

/// An IP address, without its port.
std::string address_text(const sockaddr_storage& address);

/// A client's socket, with the bytes received but not yet used, and those not yet sent. Nothing here waits.
class ClientSocket {
 public:
  explicit ClientSocket(int descriptor) : socket_(descriptor) {}

  int descriptor() const { return socket_.get(); }

  /// Takes some of what has arrived. False once the client has gone.
  bool receive();
  bool has_unreceived() const;
  /// Safe to ask from any thread.
  bool has_hung_up() const;
  std::string_view input() const { return std::string_view{input_}.substr(used_); }
  void use(std::size_t size);

  /// Sends what the socket takes, and keeps the rest. False once the client has gone.
  bool send(std::string head, std::string body = {});
  bool send_rest();
  bool has_unsent() const { return !head_.empty() || !body_.empty(); }
  std::int64_t bytes_sent() const { return bytes_sent_; }

  std::size_t held_bytes() const { return (input_.empty() ? 0 : input_.capacity()) + head_.size() + body_.size(); }

 private:
  Descriptor socket_;
  std::string input_;
  std::size_t used_ = 0;
  std::string head_;
  std::string body_;
  std::size_t sent_ = 0;
  std::int64_t bytes_sent_ = 0;
};

/// Frees a string's memory, which clearing it or assigning to it does not.
inline void release(std::string& text) { std::string{}.swap(text); }

}  // namespace riposte
