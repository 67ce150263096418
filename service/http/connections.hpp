#pragma once

#include <sys/epoll.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "service/http/client_socket.hpp"

namespace riposte {

/// Serves a listening socket's clients on a fixed set of threads. A client holds a thread only from the end of a
/// request's headers to the end of its answer; otherwise it is parked in one epoll set.
class Connections {
 public:
  /// Answers the request that starts with `head`. Tells whether the connection can carry another.
  using Serve = std::function<bool(ClientSocket& socket, const std::string& head)>;

  /// How long a parked client has to send a whole head. It outlasts the 60 s for which proxies keep connections.
  static constexpr std::chrono::seconds kIdleTime{75};

  /// Takes over `listener`. Each thread has its own Serve, from `make_serve`.
  Connections(int listener, std::size_t threads, const std::function<Serve()>& make_serve);
  /// Finishes the requests under way.
  ~Connections();

 private:
  struct Client;

  void work(const Serve& serve);
  void accept_clients();
  void close_overdue();
  /// Tells whether to park the client again.
  static bool attend(Client& client, const Serve& serve);
  /// Has one thread told of `descriptor`, once, when it can be read.
  void watch(int descriptor, void* source, int operation = EPOLL_CTL_MOD);

  Descriptor listener_;
  Descriptor epoll_;
  Descriptor tick_;
  Descriptor stop_;
  std::mutex mutex_;
  std::unordered_map<Client*, std::unique_ptr<Client>> clients_;
  std::vector<std::jthread> threads_;
};

}  // namespace riposte
