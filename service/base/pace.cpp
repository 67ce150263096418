#include "service/base/pace.hpp"

#include <ctime>

namespace riposte {
namespace {

constexpr std::chrono::milliseconds kShortWork{5};

thread_local TaskPace* current_pace = nullptr;

std::chrono::nanoseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
}

}  // namespace

TaskPace::TaskPace(Terms terms) : terms_(std::move(terms)) { current_pace = this; }

TaskPace::~TaskPace() { current_pace = nullptr; }

void TaskPace::look() {
  // Most tasks end before their first look, and so never read the clock.
  const std::chrono::nanoseconds now = thread_time();
  if (!timed_from_) timed_from_ = now;
  if (is_long_ || now - *timed_from_ > kShortWork) go_on_as_long();
}

void TaskPace::go_on_as_long() {
  if (has_written_ || was_interrupted_) return;
  const bool is_unwanted = !terms_.is_wanted();
  is_long_ = !is_unwanted && (is_long_ || terms_.may_be_long());
  if (is_long_) return;
  was_interrupted_ = true;
  throw Interrupted{is_unwanted};
}

void TaskPace::expect_long() {
  if (current_pace != nullptr) current_pace->go_on_as_long();
}

void TaskPace::note_write() {
  if (current_pace != nullptr) current_pace->has_written_ = true;
}

bool TaskPace::has_written() { return current_pace != nullptr && current_pace->has_written_; }

bool TaskPace::was_interrupted() { return current_pace != nullptr && current_pace->was_interrupted_; }

std::function<bool()> TaskPace::wanted_check() {
  return (current_pace != nullptr ? current_pace->terms_ : Terms{}).is_wanted;
}

}  // namespace riposte
