#include "service/simulations/simulation_runner.hpp"

#include <atomic>
#include <future>
#include <utility>

#include "resolver/analysis/report.hpp"
#include "service/base/pace.hpp"
#include "service/base/priority.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

using simulation::Plan;
using simulation::Stop;
using simulation::TrialPlayer;
using simulation::TrialResult;
using Steady = std::chrono::steady_clock;

/// When to look at the precision next. It depends on the count alone, so the threads can't change where a trial stops.
std::int64_t next_checkpoint(const Plan& plan, std::int64_t done) {
  constexpr std::int64_t kLeastStep = 100;
  return plan.precision == 0 ? plan.runs : std::min(plan.runs, done + std::max(kLeastStep, done / 8));
}

class TrialRunner {
 public:
  TrialRunner(const Plan& plan, std::size_t index, const SimulationOptions& options,
              std::optional<Steady::time_point> deadline, Steady::time_point start)
      : plan_(plan), index_(index), options_(options), deadline_(deadline), start_(start), players_(options.threads) {}

  TrialResult run() {
    for (std::int64_t done = 0;;) {
      const std::int64_t goal = next_checkpoint(plan_, done);
      TrialResult result = play(done, goal);
      done = result.runs();
      if (done == goal && result.estimate().half_width() <= plan_.precision) {
        result.stop = Stop::kPrecision;
      } else if (done < plan_.runs) {
        if (done == goal && !out_of_time()) continue;
        result.stop = Stop::kTimeLimit;
      }
      return result;
    }
  }

 private:
  bool out_of_time() const { return deadline_ && Steady::now() >= *deadline_; }

  /// A battle that is broken off has spoilt its thread's sums, so this ends the whole simulation.
  void check_progress() const {
    if (!options_.is_wanted()) throw Interrupted{.is_unwanted = true};
    if (!options_.time_limit || Steady::now() < start_ + *options_.time_limit + std::chrono::seconds{1}) return;
    throw InvalidInput("/battle",
                       "these battles are too slow to play once each within the service's time limit; use the command");
  }

  /// Gives the result of all runs so far.
  TrialResult play(std::int64_t from, std::int64_t to) {
    next_run_.value = from;
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < players_.size() && std::cmp_less(i, to - from); ++i) {
      others.push_back(std::async(std::launch::async, [this, i, to] { take_runs(i, to); }));
    }
    take_runs(0, to);
    for (std::future<void>& other : others) other.get();
    TrialResult result = players_.front()->result();
    for (std::size_t i = 1; i < players_.size(); ++i) {
      if (players_[i]) result.add(players_[i]->result());
    }
    return result;
  }

  /// Every run that is taken is played, so those done are always the first so many.
  void take_runs(std::size_t thread, std::int64_t to) {
    constexpr std::int64_t kRunsPerReport = 64;
    // Made on its own thread, whose allocator keeps it off the cache lines of the others.
    if (!players_[thread]) players_[thread] = std::make_unique<TrialPlayer>(plan_.trials[index_]);
    const WorkWatcher watcher{[this] { check_progress(); }};
    const Steady::time_point began = Steady::now();
    for (std::int64_t played = 0;; ++played) {
      if (played % kRunsPerReport == 0) check_progress();
      const std::int64_t run = next_run_.value.fetch_add(1, std::memory_order_relaxed);
      if (run >= to) return;
      players_[thread]->play(run);
      // It starts no run that is unlikely to end in time.
      if (const auto now = deadline_ ? Steady::now() : began;
          deadline_ && now + (now - began) / (played + 1) >= *deadline_)
        return;
      if (thread > 0 || !options_.progress || played % kRunsPerReport != 0) continue;
      const double share = static_cast<double>(run) / static_cast<double>(plan_.runs);
      options_.progress((static_cast<double>(index_) + share) / static_cast<double>(plan_.trials.size()));
    }
  }

  /// On a cache line of its own, since every thread writes it.
  struct alignas(64) {
    std::atomic<std::int64_t> value = 0;
  } next_run_;
  const Plan& plan_;
  std::size_t index_;
  const SimulationOptions& options_;
  std::optional<Steady::time_point> deadline_;
  /// Of the whole simulation.
  Steady::time_point start_;
  std::vector<std::unique_ptr<TrialPlayer>> players_;
};

}  // namespace

std::string run_simulation(const Plan& plan, const SimulationOptions& options) {
  const Steady::time_point start = Steady::now();
  std::vector<TrialResult> results;
  for (std::size_t i = 0; i < plan.trials.size(); ++i) {
    std::optional<Steady::time_point> deadline;
    if (options.time_limit)
      deadline = start + *options.time_limit * (std::ssize(results) + 1) / std::ssize(plan.trials);
    results.push_back(TrialRunner{plan, i, options, deadline, start}.run());
  }
  return simulation::report(plan, results);
}

std::size_t spare_cores() { return std::max<std::size_t>(core_count() - 1, 1); }

}  // namespace riposte
