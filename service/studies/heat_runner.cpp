#include "service/studies/heat_runner.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

namespace riposte {
namespace {

using study::Heat;

/// Enough runs to be worth setting a battle up for.
constexpr std::int64_t kRunsPerShare = 32;

/// Runs of one heat, which one thread plays in order.
struct Share {
  std::size_t heat = 0;
  std::int64_t first = 0;
  std::int64_t end = 0;
  std::vector<bool> wins;
  std::exception_ptr failure;
};

/// A battle that is set up on one thread.
struct Prepared {
  Prepared(std::shared_ptr<const Request> battle, std::uint64_t seed)
      : request(std::move(battle)), trial(simulation::trial_of(*request, seed)), player(trial) {}

  std::shared_ptr<const Request> request;
  simulation::Trial trial;
  simulation::TrialPlayer player;
};

class HeatRunner {
 public:
  HeatRunner(std::span<const Heat> heats, study::Journal& journal, const HeatOptions& options)
      : heats_(heats), journal_(journal), options_(options), battles_(heats.size()), done_(std::ssize(journal.wins)) {
    for (std::size_t i = 0; i < heats.size(); ++i) {
      for (std::int64_t run = heats[i].first; run < heats[i].end; run += kRunsPerShare) {
        shares_.push_back({.heat = i, .first = run, .end = std::min(run + kRunsPerShare, heats[i].end)});
      }
    }
  }

  void run() {
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < std::min(options_.threads, shares_.size()); ++i) {
      others.push_back(std::async(std::launch::async, [this] { take_shares(false); }));
    }
    take_shares(true);
    for (std::future<void>& other : others) other.get();
    for (const Share& share : shares_) {
      if (share.failure) std::rethrow_exception(share.failure);
      journal_.wins.insert(journal_.wins.end(), share.wins.begin(), share.wins.end());
      if (share.first + std::ssize(share.wins) < share.end) throw StudyPaused{};
    }
  }

 private:
  /// The threads that play a heat share its battle, which may have a ruleset of its own, and it goes when they are
  /// done.
  struct SharedBattle {
    std::mutex mutex;
    std::weak_ptr<const Request> request;
  };

  std::shared_ptr<const Request> battle_of(std::size_t heat, std::int64_t run) {
    const study::Candidate& candidate = *heats_[heat].candidate;
    if (candidate.differs_by_run) return std::make_shared<Request>(candidate.battle(run));
    const std::lock_guard lock{battles_[heat].mutex};
    std::shared_ptr<const Request> request = battles_[heat].request.lock();
    if (!request) battles_[heat].request = request = std::make_shared<Request>(candidate.battle(run));
    return request;
  }

  /// Tells whether to go on.
  bool play(Share& share, std::optional<Prepared>& prepared) {
    const study::Candidate& candidate = *heats_[share.heat].candidate;
    for (std::int64_t run = share.first; run < share.end; ++run) {
      if (!prepared || candidate.differs_by_run) prepared.emplace(battle_of(share.heat, run), candidate.seed);
      const bool is_enemy = candidate.swaps_sides && run % 2 == 1;
      share.wins.push_back(prepared->player.play(run) == (is_enemy ? simulation::kEnemy : simulation::kParty));
      if (options_.should_pause && options_.should_pause()) return false;
    }
    return true;
  }

  void take_shares(bool reports) {
    std::optional<Prepared> prepared;
    std::size_t heat = 0;
    for (std::size_t next = 0; (next = next_share_++) < shares_.size();) {
      Share& share = shares_[next];
      if (std::exchange(heat, share.heat) != share.heat) prepared.reset();
      try {
        if (!play(share, prepared)) return;
      } catch (const std::exception&) {
        // Earlier shares are played out, so the failure that is told does not depend on the threads.
        share.failure = std::current_exception();
        next_share_ = shares_.size();
      }
      const std::int64_t done = done_ += share.end - share.first;
      if (reports && options_.progress) options_.progress(done);
    }
  }

  std::span<const Heat> heats_;
  study::Journal& journal_;
  const HeatOptions& options_;
  std::vector<Share> shares_;
  std::vector<SharedBattle> battles_;
  std::atomic<std::size_t> next_share_ = 0;
  std::atomic<std::int64_t> done_;
};

}  // namespace

study::HeatPlayer heat_player(HeatOptions options) {
  return [options = std::move(options)](std::span<const Heat> heats, study::Journal& journal) {
    HeatRunner{heats, journal, options}.run();
  };
}

}  // namespace riposte
