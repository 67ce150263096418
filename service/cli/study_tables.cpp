#include "service/cli/study_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "resolver/core/text.hpp"
#include "service/cli/report_cells.hpp"

namespace riposte {
namespace {

using namespace cells;

std::string study_heading(const Json& answer) {
  return fmt::format("Seed {}, {} battles\n", text(answer, "seed"), text(answer, "battles"));
}

std::string joined(const Json& list, std::string_view between) {
  std::string out;
  for (const Json& item : list.children()) out.append(out.empty() ? "" : between).append(printable(item.text()));
  return out;
}

std::string points(double change, int places = 1) { return fmt::format("{:+.{}f}", 100 * change, places); }

Cells change_row(std::string name, const Json& change, int places = 1) {
  const auto at = [&](std::string_view key) { return points(number(change, key), places); };
  return {std::move(name), change.at("value").is_null() ? "" : at("value"), at("low") + " to " + at("high")};
}

Cells rate_row(std::string name, const Json& rate) { return {std::move(name), percent(rate, "value"), range(rate)}; }

std::string verdict_of(const Json& answer) {
  const std::string target = percent(answer, "target");
  if (const Json* jump = answer.find("jump")) {
    const auto end = [&](std::size_t i) {
      const Json& probe = jump->children()[i];
      return percent(probe.at("win_rate"), "value") + " at " + joined(probe.at("values"), ", ");
    };
    return fmt::format("The target of {} lies inside a jump, from {} to {}. The nearer side is:", target, end(0),
                       end(1));
  }
  if (answer.at("verdict").text() == "reached") return fmt::format("The target of {} is reached with:", target);
  return fmt::format("The target of {} lies outside the range. The nearest is:", target);
}

}  // namespace

std::string tune_tables(const Json& answer) {
  std::vector<Cells> tried{{"Tried", "Win rate", "95% interval", "Runs"}};
  for (const Json& probe : answer.at("tried").children()) {
    tried.push_back(rate_row(joined(probe.at("values"), ", "), probe.at("win_rate")));
    tried.back().push_back(text(probe, "runs"));
  }
  std::string out = study_heading(answer) + table(tried, 1) + "\n" + verdict_of(answer) + "\n";
  for (const Json& value : answer.at("values").children()) {
    out += fmt::format("  {} = {}\n", printable(value.key()), printable(value.dump()));
  }
  const Json& rate = answer.at("win_rate");
  return out + fmt::format("On {} fresh seeds, the win rate is {} (95% interval {}).\n", text(answer, "runs"),
                           percent(rate, "value"), range(rate));
}

std::string weights_tables(const Json& answer) {
  std::vector<Cells> weights{{"Attribute", "A point", "95% interval", "Step", "A step"}};
  std::vector<Cells> cliffs{{"Cliff", "Change", "95% interval"}};
  for (const Json& attribute : answer.at("attributes").children()) {
    const Json& weight = attribute.at("weight");
    const double step = number(attribute, "step");
    // As exact as a tenth of a point for the whole step.
    const int places = std::max(1 + static_cast<int>(std::ceil(std::log10(step))), 0);
    Cells& row = weights.emplace_back(change_row(text(attribute, "id"), weight, places));
    row.insert(row.end(), {text(attribute, "step"), points(number(weight, "value") * step)});
    const Json& cliff = attribute.at("cliff");
    if (cliff.is_null()) continue;
    cliffs.push_back(change_row(
        fmt::format("{} from {:+} to {:+}", text(attribute, "id"), number(cliff, "from"), number(cliff, "to")),
        cliff.at("change")));
  }
  const Json& rate = answer.at("win_rate");
  return study_heading(answer) +
         fmt::format("\nThe win rate is {} (95% interval {}). Changes are in points of it, for a bonus to {}.\n",
                     percent(rate, "value"), range(rate), joined(answer.at("units"), ", ")) +
         table(weights, 1) + table(cliffs, 1);
}

std::string teams_tables(const Json& answer) {
  std::vector<Cells> teams{{"Team", "Win rate", "95% interval"}};
  for (const Json& team : answer.at("teams").children()) {
    teams.push_back(rate_row(joined(team.at("units"), ", "), team.at("win_rate")));
  }
  std::vector<Cells> lifts{{"Pick", "Lift", "95% interval"}};
  for (const Json& unit : answer.at("units").children()) lifts.push_back(change_row(text(unit, "id"), unit.at("lift")));
  std::vector<Cells> pairs{{"Better together", "Synergy", "95% interval"}};
  for (const Json& pair : answer.at("pairs").children()) {
    pairs.push_back(change_row(joined(pair.at("units"), " + "), pair.at("synergy")));
  }
  const bool is_sampled = answer.at("sampled").text() == "true";
  return study_heading(answer) +
         (is_sampled ? "There are too many teams to try them all, so these are the best that were found.\n" : "") +
         table(teams, 1) + table(lifts, 1) + table(pairs, 1);
}

}  // namespace riposte
