#include "service/base/crew.hpp"

namespace riposte {
namespace {

/// Work that has taken so long gives up its place, within as long again.
constexpr std::chrono::milliseconds kLongestInPlace{2};

}  // namespace

struct Crew::Member {
  Crew& crew;
  Steady::time_point working_since;
  bool is_spare = false;
  std::condition_variable called;
};

thread_local Crew::Member* Crew::this_member_ = nullptr;

Crew::Crew(std::size_t threads, std::size_t at_once, const std::function<void()>& serve)
    : at_once_(at_once), watcher_([this](const std::stop_token& stop) { replace_the_slow(stop); }) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this, serve] {
      Member member{*this};
      this_member_ = &member;
      serve();
      step_aside();
      this_member_ = nullptr;
    });
  }
}

void Crew::listen(const std::function<void()>& await_work) {
  this_member_->crew.await_place(*this_member_);
  await_work();
  this_member_->crew.begin_work(*this_member_);
}

void Crew::await_place(Member& member) {
  std::unique_lock lock{mutex_};
  std::erase(working_, &member);
  if (working_.size() + listening_ < at_once_) {
    ++listening_;
    return;
  }
  member.is_spare = true;
  spares_.push_back(&member);
  member.called.wait(lock, [&] { return !member.is_spare; });
}

void Crew::begin_work(Member& member) {
  const std::lock_guard lock{mutex_};
  --listening_;
  member.working_since = Steady::now();
  working_.push_back(&member);
  fill_place();
  if (listening_ > 0 || is_watching_) return;
  is_watching_ = true;
  none_listens_.notify_one();
}

void Crew::step_aside() {
  if (this_member_ == nullptr) return;
  Crew& crew = this_member_->crew;
  const std::lock_guard lock{crew.mutex_};
  std::erase(crew.working_, this_member_);
  crew.fill_place();
}

void Crew::fill_place() {
  if (listening_ > 0 || working_.size() >= at_once_ || spares_.empty()) return;
  ++listening_;
  spares_.back()->is_spare = false;
  spares_.back()->called.notify_one();
  spares_.pop_back();
}

void Crew::replace_the_slow(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (none_listens_.wait(lock, stop, [this] { return is_watching_; }) && !stop.stop_requested()) {
    lock.unlock();
    std::this_thread::sleep_for(kLongestInPlace);
    lock.lock();
    const Steady::time_point long_ago = Steady::now() - kLongestInPlace;
    std::erase_if(working_, [&](const Member* member) { return member->working_since <= long_ago; });
    fill_place();
    is_watching_ = !working_.empty();
  }
}

}  // namespace riposte
