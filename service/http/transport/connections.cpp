#include "service/http/transport/connections.hpp"

#include <malloc.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/http/transport/slot.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMonitoringThreads = 4;
constexpr std::int64_t kSpareThreads = 2;
/// After a body of this size, and after long work, what it freed goes back to the system. Each thread's heap would keep
/// its own.
constexpr std::size_t kTrimAfter = 100'000;

}  // namespace

Connections::Connections(const Listener& listener, Gateway& gateway, const HttpLimits& limits)
    : listener_(listener),
      gateway_(gateway),
      limits_(limits),
      epoll_(epoll_create1(EPOLL_CLOEXEC)),
      tick_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)),
      wake_up_(eventfd(0, EFD_CLOEXEC | EFD_SEMAPHORE)),
      stop_(eventfd(0, EFD_CLOEXEC)),
      work_lane_(limits.threads, limits.long_requests, limits.queue),
      monitoring_lane_(kMonitoringThreads, kMonitoringThreads, HttpLimits{}.queue) {
  const itimerspec each_second{.it_interval = {.tv_sec = 1}, .it_value = {.tv_sec = 1}};
  timerfd_settime(tick_.get(), 0, &each_second, nullptr);
  watch(tick_.get(), kFromTick, EPOLL_CTL_ADD, EPOLLIN);
  watch(wake_up_.get(), kFromWakeUp, EPOLL_CTL_ADD, EPOLLIN);
  watch(listener.descriptor(), kFromListener, EPOLL_CTL_ADD, EPOLLIN);
  epoll_event for_every_thread{.events = EPOLLIN, .data = {.u64 = kFromStop}};
  epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, stop_.get(), &for_every_thread);

  while (std::ssize(threads_) < limits.threads + kMonitoringThreads + 2 * Lane::kGuestPlaces + kSpareThreads) {
    threads_.emplace_back([this] { work(); });
  }
}

Connections::~Connections() { eventfd_write(stop_.get(), 1); }

std::size_t Connections::drain(std::chrono::seconds patience) {
  const auto deadline = Lane::Steady::now() + patience;
  draining_ = true;
  accept_clients();
  shutdown(listener_.descriptor(), SHUT_RD);
  Slots slots = all_slots();
  while (!slots.empty() && Lane::Steady::now() < deadline) {
    for_parked(std::exchange(slots, {}), [this](Slot& slot) {
      slot.client.wind_up();
      if (slot.client.phase() == HttpClient::Phase::kGone) park(slot);
    });
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
    slots = all_slots();
  }
  for_parked(slots, [this](Slot& slot) {
    slot.client.drop(503, "the service is stopping, and did not run this request");
    park(slot);
  });
  return slots.size();
}

void Connections::watch(int descriptor, std::uint64_t id, int operation, std::uint32_t event) {
  epoll_event wanted{.events = event | EPOLLONESHOT, .data = {.u64 = id}};
  epoll_ctl(epoll_.get(), operation, descriptor, &wanted);
}

void Connections::work() {
  for (epoll_event event{};;) {
    if (epoll_wait(epoll_.get(), &event, 1, -1) != 1) continue;
    switch (const std::uint64_t id = event.data.u64) {
      case kFromStop: return;
      case kFromListener: accept_clients(); break;
      case kFromWakeUp: run_admitted(); break;
      case kFromTick: {
        eventfd_t ticks = 0;
        eventfd_read(tick_.get(), &ticks);
        close_overdue();
        if (!draining_) watch(listener_.descriptor(), kFromListener, EPOLL_CTL_MOD, EPOLLIN);
        watch(tick_.get(), kFromTick, EPOLL_CTL_MOD, EPOLLIN);
        break;
      }
      default: attend(id);
    }
    if (metrics().buffered_bytes > limits_.buffer_bytes()) shed_bytes();
  }
}

void Connections::accept_clients() {
  for (;;) {
    sockaddr_storage peer{};
    socklen_t size = sizeof peer;
    const int accepted =
        accept4(listener_.descriptor(), reinterpret_cast<sockaddr*>(&peer), &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (accepted < 0) break;
    {
      const std::lock_guard lock{mutex_};
      const std::uint64_t id = next_id_++;
      slots_.emplace(id, std::make_shared<Slot>(id, accepted, address_text(peer), gateway_, limits_));
      metrics().connections = std::ssize(slots_);
      watch(accepted, id, EPOLL_CTL_ADD, EPOLLIN);
    }
    if (metrics().connections > limits_.connections) shed_connections();
  }
  if (errno == EMFILE || errno == ENFILE) {
    // Watching again now would spin, so the next tick does it.
    log_error("new connections must wait: too many files are open");
    shed_connections();
  } else if (!draining_) {
    watch(listener_.descriptor(), kFromListener, EPOLL_CTL_MOD, EPOLLIN);
  }
}

void Connections::attend(std::uint64_t id) {
  const auto slot = find_slot(id);
  if (!slot) return;
  const std::lock_guard lock{slot->mutex};
  HttpClient& client = slot->client;
  // Another thread may have dealt with it since epoll told of it.
  if (client.phase() == HttpClient::Phase::kGone || client.phase() == HttpClient::Phase::kReady) return;
  if (const Waiting* waiting = client.waiting()) epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, waiting->descriptor(), nullptr);
  if (draining_) client.wind_up();
  if (client.phase() != HttpClient::Phase::kGone) client.advance();
  proceed(*slot, false);
}

void Connections::run_admitted() {
  eventfd_t one = 0;
  eventfd_read(wake_up_.get(), &one);
  watch(wake_up_.get(), kFromWakeUp, EPOLL_CTL_MOD, EPOLLIN);
  std::shared_ptr<Slot> slot;
  {
    const std::lock_guard lock{mutex_};
    slot = slots_.at(admitted_.front());
    admitted_.pop_front();
  }
  const std::lock_guard lock{slot->mutex};
  proceed(*slot, true);
}

void Connections::proceed(Slot& slot, bool has_place) {
  HttpClient& client = slot.client;
  for (; client.phase() == HttpClient::Phase::kReady; has_place = false) {
    const Exchange& exchange = client.exchange();
    const Router::Route* route = exchange.match.route;
    const bool monitors = route != nullptr && route->lane == Router::Lane::kMonitoring && !exchange.unchecked;
    Lane& lane = monitors ? monitoring_lane_ : work_lane_;
    Lane::Ticket ticket{.client = slot.id,
                        .caller = exchange.request.caller,
                        .body_size = monitors ? 0 : exchange.request.body.size(),
                        .refusable = !client.is_under_way(),
                        .is_long = exchange.is_long && !client.is_under_way(),
                        .since = client.phase_began()};
    if (!has_place) {
      weigh(slot);
      // Readers that keep up are never shed, so only refusing new work bounds what they hold.
      const bool is_full = ticket.refusable && !monitors && metrics().buffered_bytes > 2 * limits_.buffer_bytes();
      const Lane::Verdict verdict =
          is_full ? Lane::Verdict::kFull : lane.enter(ticket, metrics().buffered_bytes <= limits_.buffer_bytes());
      if (verdict == Lane::Verdict::kQueued) return;
      if (verdict == Lane::Verdict::kFull) {
        client.refuse(503, kOverloaded);
        break;
      }
    }
    if (draining_) client.wind_up();
    client.run([&] { return lane.lengthen(ticket); });
    if (ticket.body_size > kTrimAfter || ticket.is_long) malloc_trim(0);
    if (const std::vector<std::uint64_t> next = lane.leave(ticket); !next.empty()) {
      const std::lock_guard lock{mutex_};
      admitted_.insert(admitted_.end(), next.begin(), next.end());
      eventfd_write(wake_up_.get(), next.size());
    }
  }
  park(slot);
}

void Connections::weigh(Slot& slot) {
  // No client alone is over the budget, however large its answer.
  const auto held = std::min(static_cast<std::int64_t>(slot.client.held_bytes()), limits_.buffer_bytes() / 2);
  const std::int64_t weight = slot.client.phase() == HttpClient::Phase::kGone ? 0 : held;
  metrics().buffered_bytes += weight - std::exchange(slot.weight, weight);
}

void Connections::park(Slot& slot) {
  weigh(slot);
  const HttpClient& client = slot.client;
  if (client.phase() == HttpClient::Phase::kGone) {
    const std::lock_guard lock{mutex_};
    slots_.erase(slot.id);
    metrics().connections = std::ssize(slots_);
  } else if (client.phase() == HttpClient::Phase::kWaiting) {
    watch(client.waiting()->descriptor(), slot.id, EPOLL_CTL_ADD, EPOLLIN);
  } else {
    const bool sending = client.phase() == HttpClient::Phase::kSending;
    watch(client.descriptor(), slot.id, EPOLL_CTL_MOD, sending ? EPOLLOUT : EPOLLIN);
  }
}

std::shared_ptr<Connections::Slot> Connections::find_slot(std::uint64_t id) {
  const std::lock_guard lock{mutex_};
  const auto found = slots_.find(id);
  return found == slots_.end() ? nullptr : found->second;
}

}  // namespace riposte
