#include "service/cli/simulation_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "service/cli/report_cells.hpp"

namespace riposte {
namespace {

using namespace cells;

std::string figure(const Json& object, std::string_view key) { return fmt::format("{:.2f}", number(object, key)); }

Cells outcome_heading(std::string first) {
  return {std::move(first), "Runs", "Party", "Enemy", "Draw", "Win rate", "95% interval", "Rounds"};
}

Cells outcome_row(std::string name, const Json& result) {
  const Json& outcomes = result.at("outcomes");
  return {std::move(name),
          text(result, "runs"),
          text(outcomes, "party"),
          text(outcomes, "enemy"),
          text(outcomes, "draw"),
          percent(result.at("win_rate"), "value"),
          range(result.at("win_rate")),
          figure(result.at("rounds"), "mean")};
}

/// Neighbouring lengths share a bar when there are many.
std::string round_bars(const Json& result) {
  constexpr int kMostBars = 16;
  constexpr double kLongestBar = 40;
  const Json& rounds = result.at("rounds");
  const int least = static_cast<int>(number(rounds, "min"));
  const int step = (static_cast<int>(number(rounds, "max")) - least) / kMostBars + 1;
  std::vector<double> bars;
  for (const Json& length : rounds.at("distribution").children()) {
    bars.resize((static_cast<int>(number(length, "rounds")) - least) / step + 1);
    bars.back() += number(length, "runs");
  }
  std::vector<Cells> rows{{"Rounds", "", "Runs"}};
  for (int from = least; const double runs : bars) {
    rows.push_back({step == 1 ? std::to_string(from) : fmt::format("{}-{}", from, from + step - 1),
                    std::string(static_cast<std::size_t>(kLongestBar * runs / std::ranges::max(bars)), '#'),
                    fmt::format("{:.1f}%", 100 * runs / number(result, "runs"))});
    from += step;
  }
  return table(rows, 2);
}

std::string contributions(const Json& result) {
  std::vector<Cells> units{{"Unit", "Side", "Damage", "Taken", "Healing", "Kills", "Deaths", "Survives"}};
  std::vector<Cells> skills{{"Unit", "Skill", "Casts", "Misses", "Damage", "Healing", "Kills"}};
  std::vector<Cells> buffs{{"Unit", "Buff", "Uptime", "Triggers", "Damage", "Healing", "Kills"}};
  for (const Json& unit : result.at("units").children()) {
    const std::string name = unit.at("id").is_null() ? "summoned " + text(unit, "template") : text(unit, "id");
    units.push_back({name, text(unit, "side"), figure(unit, "damage_dealt"), figure(unit, "damage_taken"),
                     figure(unit, "healing_done"), figure(unit, "kills"), figure(unit, "deaths"),
                     percent(unit, "survival_rate")});
    for (const Json& skill : unit.at("skills").children()) {
      skills.push_back({name, text(skill, "skill"), figure(skill, "casts"), figure(skill, "misses"),
                        figure(skill, "damage_dealt"), figure(skill, "healing_done"), figure(skill, "kills")});
    }
    for (const Json& buff : unit.at("buffs").children()) {
      buffs.push_back({name, text(buff, "buff"), percent(buff, "uptime"), figure(buff, "triggers"),
                       figure(buff, "damage_dealt"), figure(buff, "healing_done"), figure(buff, "kills")});
    }
  }
  return table(units, 2) + table(skills, 2) + table(buffs, 2);
}

std::string named_results(const Json& report) {
  const Json* results = report.find("results");
  if (results == nullptr) return "";
  std::vector<Cells> rows{{"Named result", "Shares", "Mean", "Min", "Max"}};
  for (const Json& result : results->children()) {
    std::string shares;
    if (const Json* distribution = result.find("distribution")) {
      for (const Json& each : distribution->children()) {
        shares += fmt::format("{}{}: {:.1f}%", shares.empty() ? "" : ", ", text(each, "value"),
                              100 * number(each, "runs") / number(report, "runs"));
      }
    }
    rows.push_back({printable(result.key()), shares, figure(result, "mean"), text(result, "min"), text(result, "max")});
  }
  return table(rows, 2);
}

std::string examples(const Json& result) {
  std::vector<Cells> rows{{"Typical", "Seed", "Rounds"}};
  for (const char* kind : {"win", "loss", "draw"}) {
    const Json& example = result.at("examples").at(kind);
    if (!example.is_null()) rows.push_back({kind, text(example, "seed"), text(example, "rounds")});
  }
  return table(rows, 1);
}

std::string comparison_tables(const Json& report, const Json& comparison) {
  const Json& change = comparison.at("difference");
  const std::vector<Cells> rows{outcome_heading("Rules"), outcome_row("current", report),
                                outcome_row("candidate", comparison.at("candidate"))};
  return table(rows, 1) + fmt::format("\nThe win rate changes by {:+.1f} points (95% interval {:+.1f} to {:+.1f}).\n",
                                      100 * number(change, "value"), 100 * number(change, "low"),
                                      100 * number(change, "high"));
}

std::string sweep_table(const Json& sweep) {
  std::vector<Cells> rows{outcome_heading("Value")};
  for (const Json& result : sweep.at("results").children()) {
    rows.push_back(outcome_row(printable(result.at("value").dump()), result));
  }
  return table(rows, 1);
}

std::string round_robin_tables(const Json& round_robin) {
  std::vector<Cells> standings{{"Team", "Wins", "Losses", "Draws", "Win rate", "95% interval"}};
  for (const Json& team : round_robin.at("standings").children()) {
    standings.push_back({text(team, "team"), text(team, "wins"), text(team, "losses"), text(team, "draws"),
                         percent(team.at("win_rate"), "value"), range(team.at("win_rate"))});
  }
  std::vector<Cells> matches{outcome_heading("Match")};
  for (const Json& match : round_robin.at("matches").children()) {
    matches.push_back(outcome_row(text(match, "party") + " v " + text(match, "enemy"), match));
  }
  return table(standings, 1) + table(matches, 1);
}

std::string report_tables(const Json& report) {
  if (const Json* comparison = report.find("comparison")) return comparison_tables(report, *comparison);
  if (const Json* sweep = report.find("sweep")) return sweep_table(*sweep);
  if (const Json* round_robin = report.find("round_robin")) return round_robin_tables(*round_robin);
  return contributions(report) + round_bars(report) + named_results(report) + examples(report) +
         table({outcome_heading(""), outcome_row("Result", report)}, 1);
}

}  // namespace

std::string simulation_table(const Json& report) {
  return "Seed " + text(report, "seed") + "\n" + report_tables(report);
}

}  // namespace riposte
