#include "service/http/connections.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

#include "service/base/logging.hpp"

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
};

Connections::Connections(int listener, std::size_t threads, const std::function<Serve()>& make_serve)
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

  while (threads_.size() < threads) threads_.emplace_back([this, serve = make_serve()] { work(serve); });
}

Connections::~Connections() { eventfd_write(stop_.get(), 1); }

void Connections::watch(int descriptor, void* source, int operation) {
  epoll_event event{.events = EPOLLIN | EPOLLONESHOT, .data = {.ptr = source}};
  epoll_ctl(epoll_.get(), operation, descriptor, &event);
}

void Connections::work(const Serve& serve) {
  for (epoll_event event{}; event.data.ptr != &stop_;) {
    if (epoll_wait(epoll_.get(), &event, 1, -1) != 1 || event.data.ptr == &stop_) continue;
    if (event.data.ptr == &listener_) {
      accept_clients();
    } else if (event.data.ptr == &tick_) {
      close_overdue();
    } else if (auto* client = static_cast<Client*>(event.data.ptr); attend(*client, serve)) {
      watch(client->socket.descriptor(), client);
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

bool Connections::attend(Client& client, const Serve& serve) {
  if (!client.socket.receive()) return false;
  while (!client.closing) {
    const auto head = client.socket.take_head();
    if (!head) return true;
    client.deadline = Steady::time_point::max();
    client.closing = !serve(client.socket, *head);
    client.deadline = Steady::now() + (client.closing ? kLingerTime : kIdleTime);
    if (client.closing) shutdown(client.socket.descriptor(), SHUT_WR);
  }
  client.socket.discard_input();
  return true;
}

}  // namespace riposte
