#include "service/http/waiting.hpp"

#include <sys/timerfd.h>

namespace riposte {

using std::chrono::nanoseconds;
using std::chrono::seconds;
using std::chrono::steady_clock;

Reply answer_when_ready(const Call& call, std::string topic, const Poll& poll) {
  const seconds patience{call.query.integer("wait").value_or(0)};
  if (patience == seconds{0}) return poll().reply;
  std::shared_ptr<Waiting> waiting;
  try {
    waiting = std::make_shared<Waiting>(call.app.topics, std::move(topic), patience, poll);
  } catch (const std::system_error&) {
    // Out of descriptors. The request's write may be done, so it must be answered all the same.
    return poll().reply;
  }
  if (auto reply = waiting->poll()) return std::move(*reply);
  return {.waiting = std::move(waiting)};
}

Reply answer_when_done(const Call& call, std::string topic, int status_until_then,
                       std::function<bool(JsonWriter&)> write_state) {
  return answer_when_ready(call, std::move(topic),
                           [status_until_then, write_state = std::move(write_state)]() -> PollResult {
                             JsonWriter out;
                             const bool is_done = write_state(out);
                             return {{out.take(), is_done ? 200 : status_until_then}, is_done};
                           });
}

Waiting::Waiting(Topics& topics, std::string topic, seconds patience, Poll poll)
    : poll_(std::move(poll)),
      deadline_(steady_clock::now() + patience),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)),
      subscription_(topics, std::move(topic), [this] { wake_in(nanoseconds{1}); }) {}

std::optional<Reply> Waiting::poll() {
  const nanoseconds left = deadline_ - steady_clock::now();
  const bool overdue = left <= nanoseconds{0};
  // Set before the look, so that news that comes during it wakes it again.
  if (!overdue) wake_in(left);
  PollResult seen = poll_();
  if (seen.ready || overdue) return std::move(seen.reply);
  return std::nullopt;
}

void Waiting::cut_short() {
  deadline_ = {};
  wake_in(nanoseconds{1});
}

void Waiting::wake_in(nanoseconds delay) const {
  const itimerspec once{.it_value = {.tv_sec = delay / seconds{1}, .tv_nsec = (delay % seconds{1}).count()}};
  timerfd_settime(timer_.get(), 0, &once, nullptr);
}

}  // namespace riposte
