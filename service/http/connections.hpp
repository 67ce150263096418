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
#include "service/http/message.hpp"

namespace riposte {

/// What became of a request.
struct Served {
  /// Whether the connection can carry another.
  bool keep_alive = false;
  bool head_only = false;
  /// While this has a `waiting`, the request is not answered yet.
  Reply pending;
};

/// One thread's way to answer requests.
class Protocol {
 public:
  virtual ~Protocol() = default;
  /// Takes the request that starts with `head`.
  virtual Served serve(ClientSocket& socket, const std::string& head) = 0;
  /// Answers a waiting request if its time has come.
  virtual Served resume(ClientSocket& socket, Served request) = 0;
};

/// Serves a listening socket's clients on a fixed set of threads. A client holds a thread only from the end of a
/// request's headers to the end of its answer; otherwise, and while it waits, it is parked in one epoll set.
class Connections {
 public:
  /// How long a parked client has to send a whole head. It outlasts the 60 s for which proxies keep connections.
  static constexpr std::chrono::seconds kIdleTime{75};

  /// Takes over `listener`. Each thread has its own Protocol.
  Connections(int listener, std::size_t threads, const std::function<std::unique_ptr<Protocol>()>& make_protocol);
  /// Finishes the requests under way, and answers those that wait with how things stand.
  ~Connections();

 private:
  struct Client;

  void work(Protocol& protocol);
  void accept_clients();
  void close_overdue();
  /// Tells whether to park the client again.
  bool attend(Client& client, Protocol& protocol);
  void park(Client& client);
  /// Has one thread told of `descriptor`, once, when it can be read.
  void watch(int descriptor, void* source, int operation = EPOLL_CTL_MOD);

  Descriptor listener_;
  Descriptor epoll_;
  Descriptor tick_;
  Descriptor stop_;
  std::mutex mutex_;
  std::unordered_map<Client*, std::unique_ptr<Client>> clients_;
  std::vector<std::unique_ptr<Protocol>> protocols_;
  std::vector<std::jthread> threads_;
};

}  // namespace riposte
