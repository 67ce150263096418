#include "service/base/crew.hpp"

#include <atomic>
#include <latch>

#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

constexpr int kCrewThreads = 8;

TEST_CASE("only a few of a crew listen, and each that ends leaves its place to another") {
  std::atomic<int> started = 0;
  std::atomic<int> listeners = 0;
  std::latch work_comes{1};
  {
    const Crew crew{kCrewThreads, 2, [&] {
                      ++started;
                      Crew::listen([&] {
                        ++listeners;
                        work_comes.wait();
                      });
                    }};
    while (started < kCrewThreads || listeners < 2) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    CHECK(listeners == 2);
    work_comes.count_down();
  }
  CHECK(listeners == kCrewThreads);
}

TEST_CASE("threads that wait for each other all get a place, whether or not they step aside") {
  const bool steps_aside = GENERATE(true, false);
  std::latch all_at_work{kCrewThreads};
  std::atomic<int> done = 0;
  {
    const Crew crew{kCrewThreads, 2, [&] {
                      Crew::listen([] {});
                      if (steps_aside) Crew::step_aside();
                      all_at_work.arrive_and_wait();
                      ++done;
                    }};
  }
  CHECK(done == kCrewThreads);
}

}  // namespace
}  // namespace riposte::test
