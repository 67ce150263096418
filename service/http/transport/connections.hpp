#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "service/base/crew.hpp"
#include "service/http/transport/lane.hpp"
#include "service/http/transport/limits.hpp"
#include "service/http/transport/listener.hpp"

namespace riposte {

class Gateway;
class LateWrite;

/// Serves a listener's clients on a fixed set of threads, where httplib's own loop gives each a thread for life. A
/// client holds a thread only while its route runs, and is otherwise parked in one epoll set. There are more threads
/// than routes may hold, so some are always free to move bytes and to refuse, but few are awake: see Crew.
class Connections {
 public:
  Connections(const Listener& listener, Gateway& gateway, const HttpLimits& limits);
  /// Waits for the routes that are running and their writes, and for nothing else.
  ~Connections();

  /// Takes no more connections, finishes the requests under way, and answers those that wait with how things stand.
  /// Gives the number of connections that were not done in time.
  std::size_t drain(std::chrono::seconds patience);

 private:
  /// What epoll tells of. Clients' ids follow these.
  enum EventSource : std::uint64_t { kFromListener, kFromTick, kFromWakeUp, kFromStop, kFromFirstClient };

  struct Slot;
  using Slots = std::vector<std::shared_ptr<Slot>>;

  void work();
  /// Deals with one event, and runs no route.
  void hear(std::uint64_t id);
  void accept_clients();
  void attend(std::uint64_t id);
  /// Has a client with a whole request enter its lane, and parks any other.
  void proceed(Slot& slot);
  /// Call it with `mutex_` locked.
  void signal_line();
  void run_next();
  void run(Slot& slot);
  /// The client keeps its place meanwhile, and joins the line again at the end.
  void start_write(std::uint64_t id, LateWrite& write);
  /// Counts what the client holds, and watches for what it needs next or forgets it.
  void park(Slot& slot);
  void weigh(Slot& slot);

  void close_overdue();
  void shed_connections();
  void shed_bytes();
  /// Calls `act` for each of these that is parked, with it locked.
  void for_parked(const Slots& slots, const std::function<void(Slot&)>& act);
  Slots all_slots();
  std::shared_ptr<Slot> find_slot(std::uint64_t id);
  /// Has one thread told of `descriptor`, once.
  void watch(int descriptor, std::uint64_t id, int operation, std::uint32_t event);

  const Listener& listener_;
  Gateway& gateway_;
  HttpLimits limits_;
  Descriptor epoll_;
  Descriptor tick_;
  /// Readable while clients are in `line_`.
  Descriptor wake_up_;
  Descriptor stop_;
  Lane work_lane_;
  Lane monitoring_lane_;
  std::atomic<bool> draining_ = false;
  std::mutex shedding_;
  /// After a search that found nobody to shed, the next one waits until then.
  Lane::Steady::time_point next_search_;

  std::mutex mutex_;
  std::uint64_t next_id_ = kFromFirstClient;
  std::unordered_map<std::uint64_t, std::shared_ptr<Slot>> slots_;
  /// Those that have a place in their lane, and no thread yet.
  std::deque<std::uint64_t> line_;
  bool is_line_signalled_ = false;
  std::int64_t writes_under_way_ = 0;
  std::condition_variable writes_ended_;

  std::optional<Crew> crew_;
};

}  // namespace riposte
