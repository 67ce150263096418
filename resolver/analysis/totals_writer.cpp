#include "resolver/analysis/totals_writer.hpp"

#include <cmath>
#include <map>

#include "resolver/state/setup.hpp"

namespace riposte::simulation {
namespace {

/// To six decimal places.
double ratio(Int128 sum, Int128 count) {
  return count == 0 ? 0 : std::round(static_cast<double>(sum) / static_cast<double>(count) * 1e6) / 1e6;
}

/// The length that `percent` of the runs with these outcomes do not pass. There must be such a run.
std::size_t percentile(const Totals& totals, std::initializer_list<Outcome> outcomes, std::int64_t percent) {
  std::int64_t all = 0;
  for (const Outcome outcome : outcomes) all += totals.outcomes[outcome];
  std::int64_t so_far = 0;
  for (std::size_t rounds = 0;; ++rounds) {
    for (const Outcome outcome : outcomes) so_far += totals.endings[rounds][outcome].count;
    if (so_far > 0 && so_far * 100 >= all * percent) return rounds;
  }
}

void write_rounds(JsonWriter& out, const Totals& totals) {
  Int128 sum = 0;
  JsonWriter lengths;
  lengths.begin_array();
  for (std::size_t rounds = 0; rounds < totals.endings.size(); ++rounds) {
    const auto& [party, enemy, draw] = totals.endings[rounds];
    const std::int64_t runs = party.count + enemy.count + draw.count;
    if (runs == 0) continue;
    sum += Int128{runs} * rounds;
    lengths.begin_object().member("rounds", rounds).member("runs", runs).member("party", party.count);
    lengths.member("enemy", enemy.count).member("draw", draw.count).end_object();
  }
  out.begin_object().member("mean", ratio(sum, totals.runs));
  for (const auto& [name, percent] : {std::pair{"min", 0}, {"median", 50}, {"p90", 90}, {"max", 100}}) {
    out.member(name, percentile(totals, {kParty, kEnemy, kDraw}, percent));
  }
  out.key("distribution").raw(lengths.end_array().take()).end_object();
}

void write_results(JsonWriter& out, const Totals& totals) {
  out.begin_object();
  for (const ResultTotals& result : totals.results) {
    if (result.runs == 0) continue;
    out.key(result.name).begin_object().member("mean", ratio(result.sum, Int128{result.runs} * Fixed::kScale));
    out.member("min", result.least).member("max", result.most);
    if (result.by_value.size() <= ResultTotals::kMostValues) {
      out.key("distribution").begin_array();
      for (const auto& [value, runs] : result.by_value)
        out.begin_object().member("value", value).member("runs", runs).end_object();
      out.end_array();
    }
    out.end_object();
  }
  out.end_object();
}

/// The first run with this outcome and its median length.
void write_example(JsonWriter& out, const Totals& totals, Outcome outcome, std::uint64_t seed) {
  if (totals.outcomes[outcome] == 0) {
    out.null();
    return;
  }
  const std::size_t rounds = percentile(totals, {outcome}, 50);
  out.begin_object().member("seed", run_seed(seed, totals.endings[rounds][outcome].first_run));
  out.member("rounds", rounds).end_object();
}

class ContributionWriter {
 public:
  ContributionWriter(JsonWriter& out, const Totals& totals, const Setup& setup)
      : out_(out), totals_(totals), setup_(setup) {}

  void write_units() {
    out_.begin_array();
    std::map<std::pair<Side, std::string_view>, const UnitTotals*> summons;
    for (std::size_t i = 0; i < totals_.units.size(); ++i) {
      const UnitTotals& unit = totals_.units[i];
      if (i < totals_.entrants) {
        write_unit(unit, &setup_.entrants[i]);
      } else {
        summons[{unit.side, setup_.symbols.text(unit.template_id)}] = &unit;
      }
    }
    for (const auto& [key, unit] : summons) write_unit(*unit, nullptr);
    out_.end_array();
  }

  void write_skills() {
    std::map<std::pair<Side, std::string_view>, SkillTotals> sums;
    for (const UnitTotals& unit : totals_.units) {
      for (const auto& [name, skill] : by_name(unit.skills)) sums[{unit.side, name}].add(skill);
    }
    out_.begin_array();
    for (const auto& [key, skill] : sums) {
      out_.begin_object().member("side", name_of(key.first));
      finish_skill(key.second, skill);
    }
    out_.end_array();
  }

 private:
  template <class Item>
  std::map<std::string_view, Item> by_name(const std::map<Symbol, Item>& items) const {
    std::map<std::string_view, Item> named;
    for (const auto& [name, item] : items) {
      if (!item.empty()) named[setup_.symbols.text(name)] = item;
    }
    return named;
  }

  double mean(std::int64_t count) const { return ratio(count, totals_.runs); }
  double mean_amount(Int128 micros) const { return ratio(micros / Fixed::kScale, totals_.runs); }

  void write_effects(const Effects& effects) {
    out_.member("damage_dealt", mean_amount(effects.damage)).member("healing_done", mean_amount(effects.healing));
    out_.member("kills", mean(effects.kills));
  }

  void finish_skill(std::string_view name, const SkillTotals& skill) {
    out_.member("skill", name).member("casts", mean(skill.casts)).member("misses", mean(skill.misses));
    write_effects(skill.effects);
    out_.end_object();
  }

  void write_unit(const UnitTotals& unit, const Entrant* entrant) {
    out_.begin_object();
    if (entrant != nullptr) {
      out_.member("id", entrant->id);
    } else {
      out_.key("id").null().member("summoned", mean(unit.appearances));
    }
    out_.member("side", name_of(unit.side));
    if (unit.template_id != Symbol::kNone) out_.member("template", setup_.symbols.text(unit.template_id));
    write_effects(unit.effects);
    out_.member("damage_taken", mean_amount(unit.damage_taken)).member("deaths", mean(unit.deaths));
    out_.member("survival_rate", ratio(unit.appearances - unit.deaths + unit.revivals, unit.appearances));
    out_.key("skills").begin_array();
    for (const auto& [name, skill] : by_name(unit.skills)) {
      out_.begin_object();
      finish_skill(name, skill);
    }
    out_.end_array().key("buffs").begin_array();
    for (const auto& [name, buff] : by_name(unit.buffs)) {
      out_.begin_object().member("buff", name).member("uptime", ratio(buff.turns, totals_.turns));
      out_.member("applied", mean(buff.applied)).member("triggers", mean(buff.triggers));
      write_effects(buff.effects);
      out_.end_object();
    }
    out_.end_array().end_object();
  }

  JsonWriter& out_;
  const Totals& totals_;
  const Setup& setup_;
};

}  // namespace

void write_outcomes(JsonWriter& out, const Totals& totals, std::uint64_t seed) {
  out.member("runs", totals.runs).key("outcomes").begin_object().member("party", totals.outcomes[kParty]);
  out.member("enemy", totals.outcomes[kEnemy]).member("draw", totals.outcomes[kDraw]).end_object();
  write_estimate(out.key("win_rate"), wilson(totals.outcomes[kParty], totals.runs));
  write_rounds(out.key("rounds"), totals);
  if (!totals.results.empty()) write_results(out.key("results"), totals);
  out.key("examples").begin_object();
  for (const auto& [name, outcome] : {std::pair{"win", kParty}, {"loss", kEnemy}, {"draw", kDraw}}) {
    write_example(out.key(name), totals, outcome, seed);
  }
  out.end_object();
}

void write_contributions(JsonWriter& out, const Totals& totals, const Setup& setup) {
  ContributionWriter writer{out, totals, setup};
  out.key("units");
  writer.write_units();
  out.key("skills");
  writer.write_skills();
}

}  // namespace riposte::simulation
