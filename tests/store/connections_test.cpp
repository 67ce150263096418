#include "service/http/connections.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <future>

#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

class NoDelayProbe final : public Protocol {
 public:
  explicit NoDelayProbe(std::promise<int>& no_delay) : no_delay_(no_delay) {}

  Served serve(ClientSocket& client, const std::string& /*head*/) override {
    int value = 0;
    socklen_t length = sizeof value;
    getsockopt(client.descriptor(), IPPROTO_TCP, TCP_NODELAY, &value, &length);
    no_delay_.set_value(value);
    return {};
  }
  Served resume(ClientSocket& /*client*/, Served request) override { return request; }

 private:
  std::promise<int>& no_delay_;
};

// Only a timed test could see this from outside.
TEST_CASE("a client's socket has Nagle's algorithm off") {
  sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* address = reinterpret_cast<sockaddr*>(&loopback);
  socklen_t size = sizeof loopback;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  REQUIRE(bind(listener, address, size) == 0);
  REQUIRE(getsockname(listener, address, &size) == 0);

  std::promise<int> no_delay;
  const Connections connections{listener, 1, [&] { return std::make_unique<NoDelayProbe>(no_delay); }};

  const Descriptor client{socket(AF_INET, SOCK_STREAM, 0)};
  REQUIRE(connect(client.get(), address, size) == 0);
  constexpr std::string_view kRequest = "GET / HTTP/1.1\r\n\r\n";
  REQUIRE(send(client.get(), kRequest.data(), kRequest.size(), 0) == std::ssize(kRequest));
  CHECK(no_delay.get_future().get() == 1);
}

}  // namespace
}  // namespace riposte::test
