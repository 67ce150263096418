#include "resolver/analysis/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "resolver/analysis/dice_walk.hpp"
#include "resolver/analysis/estimate.hpp"
#include "resolver/api/choices.hpp"
#include "resolver/lookahead/determinizer.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/queue.hpp"

namespace riposte {
namespace {

/// One unit's part in all the plays so far. Each sum is weighted.
struct Fortunes {
  bool is_touched = false;
  double hits = 0;
  double deaths = 0;
  Fixed least = Fixed::max();
  Fixed most = -Fixed::max();
  /// Of the change in HP less that of the first play, which keeps the squares small.
  double first = 0;
  double sum = 0;
  double squares = 0;
};

double as_double(Fixed number) { return static_cast<double>(number.micros) / Fixed::kScale; }
double to_six_places(double number) { return std::round(number * Fixed::kScale) / Fixed::kScale + 0.0; }

bool touches_its_target(EventType type) {
  using enum EventType;
  return mask_of(kMiss, kDamage, kHeal, kDeath, kRevive, kBuffAdded, kBuffRemoved, kBuffChanged).contains(type);
}

class Forecaster {
 public:
  Forecaster(Battle& battle, const Question& answered) : battle_(battle), answered_(answered) {
    determinizer_.start_from(battle, answered, options_again(battle, answered));
  }

  void write(JsonWriter& out) {
    // Going through every deal is needed only if the command turns out to look at a hidden card.
    Walk walked = walk(false);
    if (walked == Walk::kNeedsDeals) walked = walk(true);
    const bool is_exact = walked == Walk::kDone;
    if (!is_exact) sample();
    out.begin_object().member("exact", is_exact);
    if (!is_exact) out.member("samples", plays_);
    out.key("units").begin_array();
    const UnitNames names = unit_names(battle_);
    for (const UnitId id : battle_.unit_ids()) {
      if (fortunes_[id].is_touched) write_unit(out.begin_object().member("id", names[id]), fortunes_[id], is_exact);
    }
    out.end_array().end_object();
  }

 private:
  enum class Walk : std::uint8_t { kDone, kNeedsDeals, kTooLong };

  void start_over(std::int64_t work) {
    fortunes_.assign(battle_.units.size(), {});
    plays_ = 0;
    weight_ = 0;
    work_left_ = work;
  }

  Walk walk(bool through_deals) {
    start_over(limits::kForecastWork / 4);
    DiceWalk dice;
    do {
      determinizer_.fork_into(fork_, answered_, through_deals ? Dice{dice} : Dice{});
      if (!through_deals) fork_.dice = Dice{dice};
      if (!play()) return Walk::kTooLong;
      if (!through_deals && determinizer_.has_used_deal(fork_)) return Walk::kNeedsDeals;
      add(dice.probability());
      if (dice.has_failed() || plays_ + dice.least_to_come() > limits::kForecastPlays) return Walk::kTooLong;
    } while (dice.advance());
    return Walk::kDone;
  }

  void sample() {
    start_over(limits::kForecastWork / 2);
    while (plays_ < limits::kForecastPlays) {
      determinizer_.fork_into(fork_, answered_, Dice{static_cast<std::uint64_t>(plays_)});
      if (!play()) break;
      add(1);
    }
    if (plays_ == 0) throw InvalidInput("", "playing this command even once is past a forecast's limit on work");
  }

  /// False if the work has run out.
  bool play() {
    fork_.work_left = work_left_ - determinizer_.work();
    if (fork_.work_left <= 0) return false;
    first_event_ = fork_.sink.events.size();
    const std::uint32_t acts = fork_.units[answered_.unit].acts;
    const auto has_yet_to_act = [&] {
      const Unit& unit = fork_.units[answered_.unit];
      return !fork_.over() && fork_.queue.next < Queue::Step::kFlight && unit.active() && unit.acts == acts;
    };
    run_one_step(fork_);
    while (answered_.kind == Question::Kind::kDeclare && has_yet_to_act()) run_one_step(fork_);
    return (work_left_ = fork_.work_left) >= 0;
  }

  /// Counts, for each unit, the casts and blows of the commanded unit's skills that have reached it.
  void read_events() {
    reached_.assign(fork_.units.size(), 0);
    fortunes_.resize(fork_.units.size());
    for (const Event& event : std::span{fork_.sink.events}.subspan(first_event_)) {
      if (touches_its_target(event.type) && event.target != UnitId::kNone) fortunes_[event.target].is_touched = true;
      if (event.type == EventType::kRedirect && reached_[event.source] > 0) {
        --reached_[event.source];
        ++reached_[event.target];
      }
      if (event.source != answered_.unit) continue;
      if (event.type == EventType::kMiss) --reached_[event.target];
      if (event.type == EventType::kDamage && event.from_skill) ++reached_[event.target];
      if (event.type != EventType::kCast) continue;
      for (const Detail& target : fork_.details_of(event)) {
        ++reached_[target.unit];
        fortunes_[target.unit].is_touched = true;
      }
    }
  }

  void add(double weight) {
    read_events();
    for (const UnitId id : battle_.unit_ids()) {
      const Unit& before = battle_.units[id];
      const Unit& after = fork_.units[id];
      Fortunes& unit = fortunes_[id];
      const Fixed change = after.hp.value - before.hp.value;
      unit.is_touched |= change != kZero;
      if (reached_[id] > 0) unit.hits += weight;
      if (before.alive() && !after.alive()) unit.deaths += weight;
      unit.least = std::min(unit.least, change);
      unit.most = std::max(unit.most, change);
      if (plays_ == 0) unit.first = as_double(change);
      const double offset = as_double(change) - unit.first;
      unit.sum += weight * offset;
      unit.squares += weight * offset * offset;
    }
    weight_ += weight;
    ++plays_;
  }

  void write_unit(JsonWriter& out, const Fortunes& unit, bool is_exact) const {
    const double offset = unit.sum / weight_;
    const double mean = unit.first + offset;
    out.member("hit", to_six_places(unit.hits / weight_)).member("dies", to_six_places(unit.deaths / weight_));
    out.key("hp_change").begin_object().member("min", unit.least).member("mean", to_six_places(mean));
    out.member("max", unit.most).end_object();
    if (!is_exact) {
      const auto write_interval = [&](std::string_view key, const Estimate& of) {
        out.key(key).begin_object().member("low", to_six_places(of.low));
        out.member("high", to_six_places(of.high)).end_object();
      };
      const double variance = std::max(unit.squares / weight_ - offset * offset, 0.0);
      const double margin = kZ95 * std::sqrt(variance / std::max(weight_ - 1, 1.0));
      out.key("intervals").begin_object();
      write_interval("hit", wilson(std::llround(unit.hits), plays_));
      write_interval("dies", wilson(std::llround(unit.deaths), plays_));
      write_interval("mean", {mean, mean - margin, mean + margin});
      out.end_object();
    }
    out.end_object();
  }

  const Battle& battle_;
  const Question& answered_;
  Determinizer determinizer_;
  Battle fork_;
  std::size_t first_event_ = 0;
  std::int64_t work_left_ = 0;
  std::int64_t plays_ = 0;
  double weight_ = 0;
  IdVector<UnitId, Fortunes> fortunes_;
  IdVector<UnitId, std::int64_t> reached_;
};

}  // namespace

std::optional<Refusal> write_forecast(JsonWriter& out, Game& game, const Command& command) {
  if (!command.is_an_answer())
    return Refusal{.reason = "no_choice", .fault = {"", "only a command that answers a choice has a forecast"}};
  // The game refuses this, and says why.
  if (std::ranges::count(game.due(), command.turn, &Game::Due::turn) == 0) return game.play(command);
  Battle& battle = game.battle();
  Question answered = *std::ranges::find(battle.questions.open, *command.turn, &Question::turn);
  if (auto refusal = answer_question(battle, unit_names(battle), answered, command, Game::Source::kPlayer))
    return refusal;
  Forecaster{battle, answered}.write(out);
  return std::nullopt;
}

}  // namespace riposte
