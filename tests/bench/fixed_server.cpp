// The yardstick for the service: cpp-httplib, tuned, answering every POST with the same bytes.
// `fixed_server BYTES` prints its port on loopback.

#include <httplib.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: fixed_server BYTES\n";
    return 2;
  }
  const std::string body(std::stoul(argv[1]), 'x');
  httplib::Server server;
  // It gives each connection a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(64); };
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(std::numeric_limits<int>::max());
  server.Post("/v1/battles", [&](const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(body, "application/json");
  });
  std::cout << server.bind_to_any_port("127.0.0.1") << std::endl;
  return server.listen_after_bind() ? 0 : 1;
}
