// Finds the values that give a win rate: a scan of the range, and then a search between the two points around it.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <utility>

#include "resolver/analysis/plan.hpp"
#include "resolver/analysis/studies/dials.hpp"
#include "resolver/analysis/studies/study.hpp"

namespace riposte::study {
namespace {

constexpr int kScanSteps = 8;
constexpr std::size_t kMostProbes = 64;

struct Probe : Candidate {
  double position = 0;
  Dials::Setting setting;
};

class Tuner {
 public:
  Tuner(const Dials& dials, double target, std::int64_t runs, Racer& racer)
      : dials_(dials), target_(target), runs_(runs), racer_(racer), seed_(racer.fresh_seed()) {}

  void answer(JsonWriter& out) {
    racer_.expect(5 * runs_);
    Bracket ends = scan();
    const bool is_crossed = crosses(ends);
    if (is_crossed) {
      ends = narrow(ends, false);
      if (!is_reached(*nearer(ends))) refine(ends);
    }
    const Probe& best = is_crossed ? *nearer(ends) : nearest_of_scan();
    const bool reached = is_reached(best);
    const bool jumps = is_crossed && !reached;

    std::vector<Probe> confirmed = jumps ? std::vector{*ends[0], *ends[1]} : std::vector{best};
    racer_.expect(std::ssize(confirmed) * runs_);
    racer_.confirm(field_of(confirmed), runs_);

    out.member("target", target_).member("verdict", reached ? "reached" : (jumps ? "inside_jump" : "outside_range"));
    write_members(out, confirmed[jumps && &best == ends[1] ? 1 : 0]);
    dials_.write_changes(out.key("changes"), best.setting);
    if (jumps) write_list(out.key("jump"), confirmed);
    std::ranges::stable_sort(probes_, {}, &Probe::position);
    write_list(out.key("tried"), probes_);
  }

 private:
  /// In order of position.
  using Bracket = std::array<Probe*, 2>;

  double miss(const Candidate& probe) const { return probe.win_rate().value - target_; }
  /// The standard error of a win rate that is on target.
  double noise(std::int64_t runs) const { return std::sqrt(target_ * (1 - target_) / static_cast<double>(runs)); }
  bool crosses(const Bracket& ends) const { return miss(*ends[0]) * miss(*ends[1]) <= 0; }
  Probe* nearer(const Bracket& ends) const { return ends[std::abs(miss(*ends[1])) < std::abs(miss(*ends[0])) ? 1 : 0]; }
  bool is_reached(const Probe& probe) const {
    return probe.runs() == runs_ && std::abs(miss(probe)) <= std::max(0.01, kZ95 * noise(runs_));
  }

  Probe& add_probe(const Dials::Setting& setting) {
    const auto battle = [&dials = dials_, setting](std::int64_t) { return dials.battle_at(setting); };
    return probes_.emplace_back(Probe{{.battle = battle}, dials_.position_of(setting), setting});
  }

  /// Plays each until it is plain which side of the target it is on.
  void place(const Field& field) {
    // Each is looked at many times, and one on the wrong side would lead the search astray.
    constexpr double kSure = 3.5;
    racer_.race(field, seed_, std::min<std::int64_t>(200, runs_), runs_, [&](Field& open) {
      std::erase_if(open, [&](Candidate* probe) { return std::abs(miss(*probe)) > kSure * noise(probe->runs()); });
    });
  }

  /// Gives the first neighbours with the target between them, or else the ends of the range.
  Bracket scan() {
    for (int i = 0; i <= kScanSteps; ++i) {
      const Dials::Setting setting = dials_.at(static_cast<double>(i) / kScanSteps);
      if (probes_.empty() || setting != probes_.back().setting) add_probe(setting);
    }
    place(field_of(probes_));
    for (std::size_t i = 1; i < probes_.size(); ++i) {
      if (const Bracket ends{&probes_[i - 1], &probes_[i]}; crosses(ends)) return ends;
    }
    return {&probes_.front(), &probes_.back()};
  }

  /// An end of the range, unless another point is clearly nearer.
  const Probe& nearest_of_scan() {
    const Probe* best = nearer({&probes_.front(), &probes_.back()});
    for (const Probe& probe : probes_) {
      const double doubt = probe.win_rate().half_width() + best->win_rate().half_width();
      if (std::abs(miss(probe)) + doubt < std::abs(miss(*best))) best = &probe;
    }
    return *best;
  }

  /// Closes in until one end is on target, or no setting lies between the two.
  Bracket narrow(Bracket ends, bool fine) {
    std::array span{ends[0]->position, ends[1]->position};
    bool halves = false;
    std::size_t last_moved = span.size();
    while (probes_.size() < kMostProbes && std::abs(miss(*nearer(ends))) > noise(runs_) / 2) {
      // A straight line through the ends soon hits a smooth curve. Where it keeps falling short, halving does better.
      const double share = halves ? 0.5 : std::clamp(miss(*ends[0]) / (miss(*ends[0]) - miss(*ends[1])), 0.05, 0.95);
      const double position = std::lerp(span[0], span[1], share);
      if (position <= span[0] || position >= span[1]) break;
      const Dials::Setting setting = dials_.at(position, fine);
      std::size_t side = setting == ends[0]->setting ? 0 : 1;
      const bool is_new = setting != ends[side]->setting;
      if (is_new) {
        Probe& probe = add_probe(setting);
        racer_.expect(3 * runs_);
        place({&probe});
        side = crosses({ends[0], &probe}) ? 1 : 0;
        ends[side] = &probe;
      }
      span[side] = position;
      halves = std::exchange(last_moved, side) == side || !is_new;
    }
    return ends;
  }

  /// Tries fractions between two round settings. If they are no nearer the target, the round ones stand.
  void refine(Bracket& ends) {
    const Bracket finer = narrow(ends, true);
    bool is_nearer = false;
    for (std::size_t side = 0; side < ends.size(); ++side) {
      const Estimate change = change_between(*ends[side], *finer[side]);
      is_nearer |= change.low > 0 || change.high < 0 || is_reached(*finer[side]);
    }
    if (is_nearer) ends = finer;
  }

  void write_members(JsonWriter& out, const Probe& probe) const {
    dials_.write_values(out.key("values"), probe.setting);
    write_estimate(out.key("win_rate"), probe.win_rate());
  }

  void write_list(JsonWriter& out, const auto& probes) const {
    out.begin_array();
    for (const Probe& probe : probes) {
      write_members(out.begin_object(), probe);
      out.member("runs", probe.runs()).member("number", probe.setting.front()).end_object();
    }
    out.end_array();
  }

  const Dials& dials_;
  double target_;
  std::int64_t runs_;
  Racer& racer_;
  std::uint64_t seed_;
  std::deque<Probe> probes_;
};

Inquiry read_tuning(const Subject& subject, InputObject& options) {
  const std::optional<Input> vary = options.required("vary");
  const std::optional<Input> win_rate = options.required("win_rate");
  Fixed target;
  if (const std::optional<Fixed> given = win_rate ? win_rate->number() : std::nullopt) {
    target = *given;
    if (target <= kZero || target >= kOne) win_rate->fail("must be above 0 and below 1, such as 0.6");
  }
  if (!simulation::read_simulated(subject.battle, subject.rules) || !vary) return {};
  std::optional<Dials> dials = Dials::read(*vary, subject.battle.json(), subject.rules);
  if (!dials || target == kZero) return {};
  return {.answer =
              [dials = std::move(*dials), share = static_cast<double>(target.micros) / Fixed::kScale,
               runs = subject.runs](Racer& racer, JsonWriter& out) {
                Tuner{dials, share, runs, racer}.answer(out);
              },
          .most_battles = static_cast<std::int64_t>(kMostProbes + 2) * subject.runs};
}

}  // namespace

const Tool kTune{.name = "tune", .usual_runs = 20'000, .read = read_tuning};

}  // namespace riposte::study
