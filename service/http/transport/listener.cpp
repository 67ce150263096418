#include "service/http/transport/listener.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <httplib.h>

#include "resolver/core/text.hpp"
#include "service/http/transport/client_socket.hpp"

namespace riposte {
namespace {

/// httplib, to find the address and bind it.
class Binding final : private httplib::Server {
 public:
  Binding(const std::string& host, int port) {
    // The default, SO_REUSEPORT, would let a second server share the port.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    // Each accepted socket inherits it.
    set_tcp_nodelay(true);
    errno = 0;
    port_ = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : -1);
    if (port_ >= 0) return;
    const int error = errno;
    const bool refused = error == EADDRINUSE || error == EADDRNOTAVAIL || error == EACCES;
    const std::string cause = refused ? std::generic_category().message(error) : "the host has no usable address";
    throw std::runtime_error(fmt::format("cannot listen on port {} of {}: {}{}", port, quote(host), cause,
                                         error == EADDRINUSE ? "; stop what is there, or choose another --port" : ""));
  }

  int port() const { return port_; }
  int release() { return svr_sock_.exchange(INVALID_SOCKET); }

 private:
  int port_;
};

}  // namespace

Listener::Listener(const std::string& host, int port) {
  Binding binding{host, port};
  socket_ = std::make_unique<Descriptor>(binding.release());
  const bool is_ipv6 = host.find(':') != std::string::npos;
  url_ = fmt::format("http://{}:{}", is_ipv6 ? "[" + host + "]" : host, binding.port());
  // Each accepted socket inherits it. Without it, the kernel takes megabytes at once, and a slow reader looks stalled.
  const int most_unsent = 128 << 10;
  setsockopt(descriptor(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent, sizeof most_unsent);
  // httplib has listened with a backlog of 5.
  listen(descriptor(), SOMAXCONN);
  fcntl(descriptor(), F_SETFL, O_NONBLOCK);
}

bool Listener::is_loopback() const {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  getsockname(descriptor(), reinterpret_cast<sockaddr*>(&address), &size);
  const std::string text = address_text(address);
  return text.starts_with("127.") || text == "::1" || text.starts_with("::ffff:127.");
}

}  // namespace riposte
