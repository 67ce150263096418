#include "resolver/lookahead/searcher.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "resolver/lookahead/evaluation.hpp"
#include "resolver/scheduler/queue.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

/// One choice may take this part of the work that is left, so a long battle weakens the search only by degrees.
constexpr std::int64_t kShareOfWork = 16;
/// A playout goes on for about this much work, in whole rounds, and at least through the next round.
constexpr std::int64_t kPlayoutWork = 24'000;
constexpr std::int64_t kFewestRounds = 2;
/// With fewer playouts for each move, the first cut would be by luck.
constexpr std::int64_t kPlayoutsPerMove = 6;
constexpr std::int64_t kMostMoves = 128;

std::uint64_t mixed(std::uint64_t seed, std::uint64_t number) {
  seed += split_mix(number);
  return split_mix(seed);
}

/// It reads only what both sides see.
std::uint64_t seed_for(const Battle& battle, const Question& question) {
  std::uint64_t seed = mixed(question.turn, battle.round);
  for (const Unit& unit : battle.units) seed = mixed(seed, unit.hp.value.micros);
  return seed;
}

/// Two playouts on one seed have rolled different numbers of dice by the same act. This gives it the same luck in both.
void align_dice(Battle& fork, std::uint64_t seed) {
  using Step = Queue::Step;
  const Queue& queue = fork.queue;
  const auto progress_of = [](const Turn& turn) { return turn.open_acts + int{turn.has_moved} + int{turn.is_done}; };
  std::uint64_t moment = mixed(fork.round, index_of(queue.next));
  if (!queue.phase.empty() && (queue.next == Step::kAct || queue.next == Step::kTurnEnd)) {
    // Who acts next in a phase is not known yet.
    std::uint64_t acts = 0;
    for (const Turn& turn : queue.phase) acts += queue.next == Step::kAct ? progress_of(turn) : 1;
    moment += acts << 8U | queue.phases_begun;
  } else if (queue.next == Step::kAct) {
    const Pace& pace = queue.paces[queue.actor];
    moment +=
        (std::uint64_t{index_of(queue.actor)} << 16U | (pace.turns + pace.extra_turns)) << 16U | progress_of(queue);
  } else if (queue.next != Step::kNewRound) {
    return;
  }
  fork.dice = Dice{mixed(seed, moment)};
}

}  // namespace

class Searcher::Choice {
 public:
  Choice(Searcher& searcher, Battle& battle, const Question& question, std::int64_t& work_left)
      : determinizer_(searcher.determinizer_),
        fork_(searcher.fork_),
        battle_(battle),
        question_(question),
        side_(battle.units[question.unit].side),
        evaluation_(battle, side_),
        dice_(seed_for(battle, question)),
        work_left_(work_left) {
    fork_.sink.keeps_all = battle.rules->ledger.reads_whole_log;
  }

  Move make() {
    const std::vector<Option> options = options_again(battle_, question_);
    std::int64_t playouts = battle_.setup->sides[index_of(side_)].playouts;
    std::vector<Move> moves =
        moves_among(options, std::clamp<std::int64_t>(playouts / kPlayoutsPerMove, 2, kMostMoves));
    Move by_itself{.unit = question_.unit};
    if (moves.size() < 2) return by_itself;
    // It wins ties, and it is always among the last two, so another move is taken only for having done better.
    moves.insert(moves.begin(), by_itself);

    determinizer_.start_from(battle_, question_, options);
    const std::int64_t cost = find_horizon(by_itself);
    playouts = std::min(playouts, work_left_ / cost);
    moves.resize(std::clamp<std::int64_t>(playouts / 2, 1, std::ssize(moves)));
    return moves[best_of(moves, playouts)];
  }

 private:
  struct Arm {
    std::size_t move = 0;
    Question answered;
    std::int64_t total = 0;
    std::int64_t latest = 0;
  };

  std::vector<Move> moves_among(std::span<const Option> options, std::size_t most) try {
    const WorkBudget budget{battle_, std::exchange(work_left_, 0)};
    std::vector<Move> moves = list_moves(battle_, question_, options, most, dice_);
    work_left_ = battle_.work_left;
    return moves;
  } catch (const WorkLimitReached&) {
    return {};
  }

  /// Plays a fork until the battle is over, or `is_far_enough` between two rounds. False if the work has run out.
  bool play(const Question& answered, std::uint64_t seed, const auto& is_far_enough) {
    work_left_ -= determinizer_.work();
    if (work_left_ <= 0) return false;
    determinizer_.fork_into(fork_, answered, Dice{seed});
    fork_.work_left = work_left_;
    while (!fork_.over() && !(fork_.queue.next == Queue::Step::kNewRound && is_far_enough())) {
      align_dice(fork_, seed);
      run_one_step(fork_);
    }
    return (work_left_ = fork_.work_left) > 0;
  }

  /// Sets how far playouts go, by what a first one costs. Gives about what each will cost.
  std::int64_t find_horizon(const Move& move) {
    const std::int64_t before = work_left_;
    const auto rounds = [&] { return std::int64_t{fork_.round} - battle_.round + 1; };
    const bool is_whole = play(answered_by(question_, move), dice_.next(),
                               [&] { return rounds() >= kFewestRounds && before - fork_.work_left >= kPlayoutWork; });
    const std::int64_t cost = std::max<std::int64_t>(before - work_left_, 1);
    // If the battle ended first, another playout may have further to go.
    if (is_whole) last_round_ = battle_.round - 1 + std::max({kFewestRounds, rounds(), rounds() * kPlayoutWork / cost});
    return cost;
  }

  /// Plays all the arms on one seed. If the work runs out on the way, none of it counts.
  bool play_each(std::vector<Arm>& arms) {
    const std::uint64_t seed = dice_.next();
    for (Arm& arm : arms) {
      if (!play(arm.answered, seed, [&] { return fork_.round >= last_round_; })) return false;
      arm.latest = evaluation_.of(fork_);
    }
    for (Arm& arm : arms) arm.total += arm.latest;
    return true;
  }

  /// Successive halving (Karnin, Koren and Somekh): each stage has an equal share of the playouts.
  std::size_t best_of(std::span<const Move> moves, std::int64_t playouts) {
    std::vector<Arm> arms;
    for (std::size_t i = 0; i < moves.size(); ++i) arms.push_back({i, answered_by(question_, moves[i])});
    while (arms.size() > 1) {
      const auto stages = static_cast<std::int64_t>(std::bit_width(arms.size() - 1));
      std::int64_t seeds = std::max<std::int64_t>(playouts / (stages * std::ssize(arms)), 1);
      for (; seeds > 0 && playouts >= std::ssize(arms) && play_each(arms); --seeds) playouts -= std::ssize(arms);
      std::ranges::sort(arms, {}, [](const Arm& arm) { return std::pair{-arm.total, arm.move}; });
      const std::size_t kept = (arms.size() + 1) / 2;
      const auto own = std::ranges::find(arms, 0, &Arm::move);
      if (kept > 1 && own - arms.begin() >= static_cast<std::ptrdiff_t>(kept)) std::swap(*own, arms[kept - 1]);
      arms.resize(kept);
    }
    return arms.front().move;
  }

  Determinizer& determinizer_;
  Battle& fork_;
  Battle& battle_;
  const Question& question_;
  Side side_;
  Evaluation evaluation_;
  Dice dice_;
  std::int64_t& work_left_;
  std::int64_t last_round_ = 0;
};

Question* Searcher::question_due(Battle& battle) {
  for (Question& question : battle.questions.open) {
    const bool is_searched = battle.setup->sides[index_of(battle.units[question.unit].side)].playouts > 0;
    if (is_searched && !question.answered && !battle.over()) return &question;
  }
  return nullptr;
}

Move Searcher::choose(Battle& battle, const Question& question) {
  std::int64_t& work_left = work_left_[index_of(battle.units[question.unit].side)];
  const std::int64_t allowed = work_left / kShareOfWork;
  std::int64_t unspent = allowed;
  Move move = Choice{*this, battle, question, unspent}.make();
  work_left -= allowed - std::max<std::int64_t>(unspent, 0);
  return move;
}

void Searcher::play_out(Battle& battle) {
  work_left_.fill(limits::kSearchWork);
  battle.questions.commanded = {battle.setup->sides[0].playouts > 0, battle.setup->sides[1].playouts > 0};
  for (run(battle); Question* question = question_due(battle); run(battle))
    *question = answered_by(*question, choose(battle, *question));
}

}  // namespace riposte
