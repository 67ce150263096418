#include "service/http/connections.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

#include "service/base/logging.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

using Steady = std::chrono::steady_clock;

/// How long a refused client may go on sending. Closing on unread bytes would reset it before it reads the answer.
constexpr std::chrono::seconds kLingerTime{2};

}  // namespace

struct Connections::Client {
  explicit Client(int descriptor) : socket(descriptor) {}

  ClientSocket socket;
  std::atomic<Steady::time_point> deadline = Steady::now() + kIdleTime;
  bool closing = false;
  Served last;

  Waiting* waiting() const { return last.pending.waiting.get(); }

  void finish(Served served) {
    last = std::move(served);
    if (waiting() != nullptr) return;
    closing = !last.keep_alive;
    deadline = Steady::now() + (closing ? kLingerTime : kIdleTime);
    if (closing) shutdown(socket.descriptor(), SHUT_WR);
  }
};

Connections::Connections(int listener, std::size_t threads,
                         const std::function<std::unique_ptr<Protocol>()>& make_protocol)
    : listener_(listener),
      epoll_(epoll_create1(EPOLL_CLOEXEC)),
      tick_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)),
      stop_(eventfd(0, EFD_CLOEXEC)) {
  // httplib has listened with a backlog of 5.
  listen(listener, SOMAXCONN);
  fcntl(listener, F_SETFL, O_NONBLOCK);
  watch(listener, &listener_, EPOLL_CTL_ADD);

  const itimerspec each_second{.it_interval = {.tv_sec = 1}, .it_value = {.tv_sec = 1}};
  timerfd_settime(tick_.get(), 0, &each_second, nullptr);
  watch(tick_.get(), &tick_, EPOLL_CTL_ADD);

  epoll_event for_every_thread{.events = EPOLLIN, .data = {.ptr = &stop_}};
  epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, stop_.get(), &for_every_thread);

  while (threads_.size() < threads) {
    threads_.emplace_back([this, protocol = protocols_.emplace_back(make_protocol()).get()] { work(*protocol); });
  }
}

Connections::~Connections() {
  eventfd_write(stop_.get(), 1);
  threads_.clear();
  for (const auto& [key, client] : clients_) {
    if (client->waiting() == nullptr) continue;
    client->waiting()->cut_short();
    protocols_.front()->resume(client->socket, std::move(client->last));
  }
}

void Connections::watch(int descriptor, void* source, int operation) {
  epoll_event event{.events = EPOLLIN | EPOLLONESHOT, .data = {.ptr = source}};
  epoll_ctl(epoll_.get(), operation, descriptor, &event);
}

void Connections::work(Protocol& protocol) {
  for (epoll_event event{}; event.data.ptr != &stop_;) {
    if (epoll_wait(epoll_.get(), &event, 1, -1) != 1 || event.data.ptr == &stop_) continue;
    if (event.data.ptr == &listener_) {
      accept_clients();
    } else if (event.data.ptr == &tick_) {
      close_overdue();
    } else if (auto* client = static_cast<Client*>(event.data.ptr); attend(*client, protocol)) {
      park(*client);
    } else {
      const std::lock_guard lock{mutex_};
      clients_.erase(client);
    }
  }
}

void Connections::accept_clients() {
  for (int accepted = 0; (accepted = accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0;) {
    const int on = 1;
    setsockopt(accepted, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    auto client = std::make_unique<Client>(accepted);
    Client* const key = client.get();
    const std::lock_guard lock{mutex_};
    clients_.emplace(key, std::move(client));
    watch(accepted, key, EPOLL_CTL_ADD);
  }
  if (errno == EMFILE || errno == ENFILE) {
    // Watching again now would spin, so the next tick does it.
    log_error("new connections must wait: too many files are open");
  } else {
    watch(listener_.get(), &listener_);
  }
}

void Connections::close_overdue() {
  eventfd_t ticks = 0;
  eventfd_read(tick_.get(), &ticks);
  const auto now = Steady::now();
  const std::lock_guard lock{mutex_};
  for (const auto& [key, client] : clients_) {
    // This wakes a thread, which finds the connection ended and drops it.
    if (client->deadline.load() < now) shutdown(client->socket.descriptor(), SHUT_RDWR);
  }
  watch(listener_.get(), &listener_);
  watch(tick_.get(), &tick_);
}

bool Connections::attend(Client& client, Protocol& protocol) {
  if (const Waiting* waiting = client.waiting()) {
    epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, waiting->descriptor(), nullptr);
    client.finish(protocol.resume(client.socket, std::move(client.last)));
  } else if (!client.socket.receive()) {
    return false;
  }
  while (!client.closing && client.waiting() == nullptr) {
    const auto head = client.socket.take_head();
    if (!head) return true;
    client.deadline = Steady::time_point::max();
    client.finish(protocol.serve(client.socket, *head));
  }
  if (client.closing) client.socket.discard_input();
  return true;
}

void Connections::park(Client& client) {
  // Only one of its two descriptors is watched at a time, so only one thread can have the client.
  if (const Waiting* waiting = client.waiting()) {
    watch(waiting->descriptor(), &client, EPOLL_CTL_ADD);
  } else {
    watch(client.socket.descriptor(), &client);
  }
}

}  // namespace riposte
