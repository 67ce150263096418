// What a point of each attribute is worth: a ladder of bonuses around today's value, and a search for a cliff in it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "resolver/analysis/plan.hpp"
#include "resolver/analysis/studies/dials.hpp"
#include "resolver/analysis/studies/study.hpp"
#include "resolver/core/text.hpp"
#include "resolver/mechanics/attributes.hpp"
#include "resolver/scheduler/queue.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte::study {
namespace {

constexpr std::size_t kMostWeighed = 64;
/// The ladder's steps, half of them down and half up.
constexpr int kLadderSteps = 10;
/// A step has at most 50 parts.
constexpr int kMostHalvings = 6;
/// A smaller change in win rate is no cliff.
constexpr double kLeastCliff = 0.03;

/// An attribute to weigh, and how far one step of its ladder goes.
struct Scale {
  AttributeId id{};
  Fixed step;
  /// The units have none of it, so the ladder only goes up.
  bool is_unused = false;
};

struct Weighing {
  Request request;
  /// Among the entrants: those who get the bonus.
  std::vector<std::size_t> units;
  std::vector<Scale> scales;
  std::int64_t runs = 0;

  std::int64_t ladder_runs() const { return std::max(runs / 4, kFewestRuns); }
  std::int64_t usual_cost() const { return (kLadderSteps + 1) * ladder_runs() + 2 * runs; }
  std::int64_t most_cost() const { return usual_cost() + kMostHalvings * ladder_runs() + 2 * runs; }

  /// The bonus is worn as equipment, so what is derived follows it, and it outlasts a change of form.
  Request with_bonus(AttributeId id, Fixed bonus) const {
    const auto item = std::make_shared<Item>();
    item->attributes.emplace_back(id, bonus);
    const auto setup = std::make_shared<Setup>(*request.setup);
    for (const std::size_t unit : units) setup->entrants[unit].spec.equipment.push_back({item.get(), item});
    Request changed = request;
    changed.setup = setup;
    return changed;
  }
};

struct Rung : Candidate {
  Fixed bonus;
};

struct Cliff {
  Fixed from;
  Fixed to;
  Estimate change;
};

struct Weight {
  Scale scale;
  /// For one step.
  Estimate change;
  std::vector<Rung> ladder;
  std::optional<Cliff> cliff;
};

Estimate divided(const Estimate& estimate, double by) {
  return {estimate.value / by, estimate.low / by, estimate.high / by};
}

double steepness(const Rung& from, const Rung& to) { return std::abs(change_between(from, to).value); }

class Weigher {
 public:
  Weigher(const Weighing& weighing, Racer& racer) : weighing_(weighing), racer_(racer), seed_(racer.fresh_seed()) {}

  void answer(JsonWriter& out) {
    const Setup& setup = *weighing_.request.setup;
    std::vector<Weight> weights;
    for (const Scale& scale : weighing_.scales) {
      racer_.expect((std::ssize(weighing_.scales) - std::ssize(weights)) * weighing_.usual_cost() + weighing_.runs);
      weights.push_back(weigh(scale));
    }
    std::ranges::stable_sort(weights, std::greater{}, [](const Weight& weight) { return weight.change.value; });
    Rung today = rung_at({}, kZero);
    racer_.confirm({&today}, weighing_.runs);

    out.key("units").begin_array();
    for (const std::size_t unit : weighing_.units) out.value(setup.entrants[unit].id);
    write_estimate(out.end_array().key("win_rate"), today.win_rate());
    out.key("attributes").begin_array();
    for (const Weight& weight : weights) write(out, *setup.rules, weight);
    out.end_array();
  }

 private:
  Rung rung_at(AttributeId id, Fixed bonus) const {
    return {{.battle = [&weighing = weighing_, id, bonus](std::int64_t) { return weighing.with_bonus(id, bonus); }},
            bonus};
  }

  Estimate confirm_change(Rung from, Rung to) {
    racer_.confirm({&from, &to}, weighing_.runs);
    return change_between(from, to);
  }

  Weight weigh(const Scale& scale) {
    Weight weight{.scale = scale};
    const int below = scale.is_unused ? 0 : kLadderSteps / 2;
    for (int i = 0; i <= kLadderSteps; ++i) {
      weight.ladder.push_back(rung_at(scale.id, scale.step * Fixed::from_whole(i - below)));
    }
    // An attribute that changes no run at either end of its ladder is dropped before the rest is played.
    std::vector<Rung>& ladder = weight.ladder;
    racer_.play({&ladder.front(), &ladder.back()}, seed_, weighing_.ladder_runs());
    if (ladder.front().wins != ladder.back().wins) {
      racer_.play(field_of(ladder), seed_, weighing_.ladder_runs());
      weight.cliff = find_cliff(scale, ladder);
    }
    const int lower = std::max(below - 1, 0);
    weight.change = divided(confirm_change(ladder[lower], ladder[below + 1]), below + 1 - lower);
    std::erase_if(ladder, [](const Rung& rung) { return rung.wins.empty(); });
    return weight;
  }

  /// Halves the steepest step. A slope flattens out as the gap narrows, and a cliff stays.
  std::optional<Cliff> find_cliff(const Scale& scale, const std::vector<Rung>& ladder) {
    std::size_t top = 1;
    for (std::size_t i = 2; i < ladder.size(); ++i) {
      if (steepness(ladder[i - 1], ladder[i]) > steepness(ladder[top - 1], ladder[top])) top = i;
    }
    std::array ends{ladder[top - 1], ladder[top]};
    const std::int64_t part = power_of_ten_within({scale.step.micros / 10}).micros;
    const std::int64_t parts_in_step = scale.step.micros / part;
    const double slope = steepness(ends[0], ends[1]) / static_cast<double>(parts_in_step);
    const double least = std::max(kLeastCliff, 3 * slope);
    for (std::int64_t parts = 0; (parts = (ends[1].bonus - ends[0].bonus).micros / part) > 1;) {
      if (steepness(ends[0], ends[1]) < least) return std::nullopt;
      Rung middle = rung_at(scale.id, ends[0].bonus + Fixed{parts / 2 * part});
      racer_.play({&middle}, seed_, weighing_.ladder_runs());
      ends[steepness(ends[0], middle) >= steepness(middle, ends[1]) ? 1 : 0] = std::move(middle);
    }
    if (steepness(ends[0], ends[1]) < least) return std::nullopt;
    const Estimate change = confirm_change(ends[0], ends[1]);
    if (change.low < least && change.high > -least) return std::nullopt;
    return Cliff{ends[0].bonus, ends[1].bonus, change};
  }

  static void write(JsonWriter& out, const Ruleset& rules, const Weight& weight) {
    const Scale& scale = weight.scale;
    out.begin_object().member("id", rules.symbols.text(rules.attributes[scale.id].id));
    write_estimate(out.key("weight"), divided(weight.change, static_cast<double>(scale.step.micros) / Fixed::kScale));
    out.member("step", scale.step).key("cliff");
    if (const auto& cliff = weight.cliff) {
      write_estimate(out.begin_object().member("from", cliff->from).member("to", cliff->to).key("change"),
                     cliff->change);
      out.end_object();
    } else {
      out.null();
    }
    out.key("curve").begin_array();
    for (const Rung& rung : weight.ladder) {
      write_estimate(out.begin_object().member("bonus", rung.bonus).key("win_rate"), rung.win_rate());
      out.end_object();
    }
    out.end_array().end_object();
  }

  const Weighing& weighing_;
  Racer& racer_;
  std::uint64_t seed_;
};

/// The places in `known` of the names in a list, or all of `usual` without one.
std::vector<std::size_t> read_names(const std::optional<Input>& list, std::string_view kind,
                                    std::span<const std::string_view> known, std::size_t usual) {
  std::vector<std::size_t> places;
  if (!list) {
    while (places.size() < usual) places.push_back(places.size());
    return places;
  }
  for (const Input& item : list->items()) {
    const std::optional<std::string_view> name = item.name();
    const auto place = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
    if (name && place == known.size()) item.faults().add_unknown(item.pointer(), kind, *name, known);
    if (place < known.size() && std::ranges::count(places, place) == 0) places.push_back(place);
  }
  if (list->json().is_array() && list->json().children().empty()) list->fail("name at least one, or leave it out");
  return places;
}

/// 1, 2 or 5 times a power of ten, and about a tenth of `size`.
Fixed step_for(Fixed size) {
  const Fixed rough{size.micros / 7};
  const std::int64_t power = power_of_ten_within(rough).micros;
  return {power * (rough.micros >= 5 * power ? 5 : (rough.micros >= 2 * power ? 2 : 1))};
}

/// The step follows from what the units start the battle with or, if they have none, from what anyone does.
Scale scale_of(Battle& battle, const std::vector<std::size_t>& units, AttributeId id) {
  const auto mean_size = [&](const auto& those) {
    Fixed sum;
    std::int64_t count = 0;
    for (const auto unit : those) {
      const Fixed value = abs(attribute(battle, static_cast<UnitId>(unit), id));
      sum += value;
      count += value ? 1 : 0;
    }
    return Fixed{sum.micros / std::max<std::int64_t>(count, 1)};
  };
  if (const Fixed own = mean_size(units)) return {id, step_for(own)};
  const Fixed others = mean_size(battle.unit_ids());
  return {id, others ? step_for(others) : kOne, true};
}

Inquiry read_weighing(const Subject& subject, InputObject& options) try {
  const std::optional<Input> units = options.optional("units");
  const std::optional<Input> attributes = options.optional("attributes");
  std::optional<Request> request = simulation::read_simulated(subject.battle, subject.rules);
  if (!request) return {};
  const Setup& setup = *request->setup;
  std::vector<std::string_view> ids;
  ids.reserve(setup.entrants.size());
  for (const Entrant& entrant : setup.entrants) ids.emplace_back(entrant.id);
  const auto party_size = static_cast<std::size_t>(std::ranges::count(setup.entrants, Side::kParty, &Entrant::side));
  Weighing weighing{.request = *request, .units = read_names(units, "unit", ids, party_size), .runs = subject.runs};

  const auto names = setup.rules->attributes.names->names();
  const std::vector<std::size_t> weighed = read_names(attributes, "attribute", names, names.size());
  if (weighed.size() > kMostWeighed) {
    options.input().faults().add(pointer_to(options.input().pointer(), "attributes"),
                                 fmt::format("name up to {} of the {} attributes", kMostWeighed, names.size()));
    return {};
  }
  Battle battle = new_battle(setup, Dice{});
  const DryRun quietly{battle};
  const WorkBudget budget{battle, limits::kWork};
  for (const std::size_t id : weighed) {
    weighing.scales.push_back(scale_of(battle, weighing.units, static_cast<AttributeId>(id)));
  }
  return {.answer =
              [weighing](Racer& racer, JsonWriter& out) {
                Weigher{weighing, racer}.answer(out);
              },
          .most_battles = std::ssize(weighed) * weighing.most_cost() + subject.runs};
} catch (const WorkLimitReached&) {
  subject.battle.fail("working out every attribute of these units is past the limit on work");
  return {};
}

}  // namespace

const Tool kWeights{.name = "weights", .usual_runs = 4'000, .read = read_weighing};

}  // namespace riposte::study
