#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "service/http/transport/listener.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

// Only a timed test could see this from outside.
TEST_CASE("a client's socket has Nagle's algorithm off") {
  const Listener listener{"127.0.0.1", 0};
  sockaddr_in bound{};
  auto* address = reinterpret_cast<sockaddr*>(&bound);
  socklen_t size = sizeof bound;
  REQUIRE(getsockname(listener.descriptor(), address, &size) == 0);
  const Descriptor client{socket(AF_INET, SOCK_STREAM, 0)};
  REQUIRE(connect(client.get(), address, size) == 0);
  pollfd arrival{.fd = listener.descriptor(), .events = POLLIN};
  REQUIRE(poll(&arrival, 1, -1) == 1);

  const Descriptor accepted{accept(listener.descriptor(), nullptr, nullptr)};
  int no_delay = 0;
  size = sizeof no_delay;
  getsockopt(accepted.get(), IPPROTO_TCP, TCP_NODELAY, &no_delay, &size);
  CHECK(no_delay == 1);
}

}  // namespace
}  // namespace riposte::test
