#include "service/http/transport/connections.hpp"

#include <malloc.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include <array>

#include "service/app/late_write.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/base/priority.hpp"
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
      wake_up_(eventfd(0, EFD_CLOEXEC)),
      stop_(eventfd(0, EFD_CLOEXEC)),
      work_lane_(limits.threads, limits.long_requests, limits.queue),
      monitoring_lane_(kMonitoringThreads, kMonitoringThreads, HttpLimits{}.queue) {
  const itimerspec each_second{.it_interval = {.tv_sec = 1}, .it_value = {.tv_sec = 1}};
  timerfd_settime(tick_.get(), 0, &each_second, nullptr);
  watch(tick_.get(), kFromTick, EPOLL_CTL_ADD, EPOLLIN);
  watch(listener.descriptor(), kFromListener, EPOLL_CTL_ADD, EPOLLIN);
  for (const auto& [descriptor, id] : {std::pair{stop_.get(), kFromStop}, {wake_up_.get(), kFromWakeUp}}) {
    epoll_event for_every_thread{.events = EPOLLIN, .data = {.u64 = id}};
    epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, descriptor, &for_every_thread);
  }

  crew_.emplace(limits.threads + kMonitoringThreads + 2 * Lane::kGuestPlaces + kSpareThreads,
                std::max<std::size_t>(core_count(), 2), [this] { work(); });
}

Connections::~Connections() {
  eventfd_write(stop_.get(), 1);
  crew_.reset();
  std::unique_lock lock{mutex_};
  writes_ended_.wait(lock, [this] { return writes_under_way_ == 0; });
}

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

// All that has arrived is read before each route, so that requests queue in their lanes, where callers take turns.
void Connections::work() {
  for (std::array<epoll_event, 64> events{};; run_next()) {
    int count = 0;
    Crew::listen([&] { count = epoll_wait(epoll_.get(), events.data(), events.size(), -1); });
    for (int i = 0; i < count; ++i) {
      if (events[i].data.u64 == kFromStop) return;
      hear(events[i].data.u64);
    }
  }
}

void Connections::hear(std::uint64_t id) {
  switch (id) {
    case kFromListener: accept_clients(); break;
    case kFromWakeUp: break;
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
  proceed(*slot);
}

void Connections::proceed(Slot& slot) {
  HttpClient& client = slot.client;
  if (client.phase() != HttpClient::Phase::kReady) return park(slot);
  const Exchange& exchange = client.exchange();
  const Router::Route* route = exchange.match.route;
  const bool monitors = route != nullptr && route->lane == Router::Lane::kMonitoring && !exchange.unchecked;
  slot.lane = monitors ? &monitoring_lane_ : &work_lane_;
  slot.ticket = {.client = slot.id,
                 .caller = exchange.request.caller,
                 .body_size = monitors ? 0 : exchange.request.body.size(),
                 .refusable = !client.is_under_way(),
                 .is_long = exchange.is_long && !client.is_under_way(),
                 .since = client.phase_began()};
  weigh(slot);
  // Readers that keep up are never shed, so only refusing new work bounds what they hold.
  const bool is_full = slot.ticket.refusable && !monitors && metrics().buffered_bytes > 2 * limits_.buffer_bytes();
  const Lane::Verdict verdict = is_full
                                    ? Lane::Verdict::kFull
                                    : slot.lane->enter(slot.ticket, metrics().buffered_bytes <= limits_.buffer_bytes());
  if (verdict == Lane::Verdict::kQueued) return;
  if (verdict == Lane::Verdict::kFull) {
    client.refuse(503, kOverloaded);
    return park(slot);
  }
  const std::lock_guard lock{mutex_};
  monitors || verdict == Lane::Verdict::kRunFirst ? line_.push_front(slot.id) : line_.push_back(slot.id);
}

void Connections::signal_line() {
  if (std::exchange(is_line_signalled_, !line_.empty()) == !line_.empty()) return;
  eventfd_t ignored = 0;
  line_.empty() ? eventfd_read(wake_up_.get(), &ignored) : eventfd_write(wake_up_.get(), 1);
}

void Connections::run_next() {
  std::shared_ptr<Slot> slot;
  {
    const std::lock_guard lock{mutex_};
    if (line_.empty()) return;
    slot = slots_.at(line_.front());
    line_.pop_front();
    signal_line();
  }
  {
    const std::lock_guard lock{slot->mutex};
    run(*slot);
  }
  if (metrics().buffered_bytes > limits_.buffer_bytes()) shed_bytes();
}

void Connections::run(Slot& slot) {
  if (draining_) slot.client.wind_up();
  slot.client.run([&] { return slot.lane->lengthen(slot.ticket); });
  if (LateWrite* write = slot.client.late_write()) return start_write(slot.id, *write);
  if (slot.ticket.body_size > kTrimAfter || slot.ticket.is_long) malloc_trim(0);
  const std::vector<std::uint64_t> admitted = slot.lane->leave(slot.ticket);
  if (!admitted.empty()) {
    const std::lock_guard lock{mutex_};
    line_.insert(slot.lane == &monitoring_lane_ ? line_.begin() : line_.end(), admitted.begin(), admitted.end());
  }
  proceed(slot);
  const std::lock_guard lock{mutex_};
  signal_line();
}

void Connections::start_write(std::uint64_t id, LateWrite& write) {
  const auto ended = [this, id] {
    const std::lock_guard lock{mutex_};
    // Sending its answer is quick, and frees its memory.
    line_.push_front(id);
    signal_line();
    if (--writes_under_way_ == 0) writes_ended_.notify_one();
  };
  std::unique_lock lock{mutex_};
  ++writes_under_way_;
  const std::size_t in_line = line_.size();
  lock.unlock();
  write.start(ended, in_line);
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
