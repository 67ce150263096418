// `tune`, `weights` and `teams`. Each turns its flags into the keys that the service takes.
#include <fmt/format.h>

#include "resolver/analysis/studies/study.hpp"
#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/simulating.hpp"
#include "service/cli/study_tables.hpp"
#include "service/studies/heat_runner.hpp"

namespace riposte {
namespace {

/// A tool's options, and the flag that each came from.
class StudyFlags {
 public:
  void number(const std::string& flag, std::string_view key, const std::string& given) {
    set(flag, key, given.empty() ? Json{} : option_json(flag, given, "a number"));
  }
  void name(const std::string& flag, std::string_view key, const std::string& given) {
    set(flag, key, given.empty() ? Json{} : text_of(given));
  }
  void list(const std::string& flag, std::string_view key, const std::vector<std::string>& given,
            Json (*item)(std::string_view) = text_of) {
    Json items = given.empty() ? Json{} : Json::array();
    for (const std::string& each : given) items.push_back(item(each));
    set(flag, key, std::move(items));
  }

  static Json text_of(std::string_view given) {
    if (!is_plain_text(given)) throw BadInput("riposte: " + quote(given) + " is not UTF-8");
    return Json::string(given);
  }

  const Json& json() const { return json_; }

  /// Throws BadInput, with a line for each.
  void refuse(const Faults& faults) const {
    std::string lines;
    for (const Fault& fault : faults.list()) {
      const std::string key = fault.pointer.substr(1, fault.pointer.find('/', 1) - 1);
      const std::string& flag = flags_.at(key).text();
      lines.append(lines.empty() ? "riposte: " : "\nriposte: ");
      lines.append(json_.at(key).is_null() && fault.detail.ends_with("is required") ? flag + " is required"
                                                                                    : flag + ": " + fault.detail);
    }
    if (!lines.empty()) throw BadInput(lines);
  }

 private:
  void set(const std::string& flag, std::string_view key, Json value) {
    json_.set(key, std::move(value));
    flags_.set(key, Json::string(flag));
  }

  Json json_ = Json::object();
  Json flags_ = Json::object();
};

void run_tool(const study::Tool& tool, const SimulatingArguments& arguments, StudyFlags flags,
              std::string (*tables)(const Json&)) {
  flags.number("--runs", "runs", arguments.runs);
  flags.number("--seed", "seed", arguments.seed);
  const JsonFile file = JsonFile::request(arguments.path);
  const RulesetChoice rules = arguments.rules_for(file);
  Faults faults;
  InputObject options{Input{flags.json(), faults}};
  const study::Study study =
      file.read([&](const Input& battle) { return read_study(tool, battle, rules, options, random_seed()); });
  flags.refuse(faults);

  const auto play = [&](const SimulatingArguments::Progress& progress) {
    study::Journal journal;
    const auto tell = [&](std::int64_t done) {
      if (progress) progress(static_cast<double>(done) / static_cast<double>(journal.expected));
    };
    return run_study(study, journal,
                     heat_player({.threads = static_cast<std::size_t>(arguments.threads), .progress = tell}));
  };
  arguments.report(play, tables);
}

std::string runs_help(const study::Tool& tool) {
  return fmt::format("The runs behind each figure of the answer ({})", tool.usual_runs);
}

/// Reads `POINTER=LOW..HIGH`. A `:STEP` may follow the range, and the rest of a formula may stand around it.
Json read_vary(std::string_view given) {
  constexpr std::string_view kDigits = "0123456789.";
  const auto refuse = [&] {
    return BadInput("riposte: --vary takes POINTER=LOW..HIGH, such as /enemy/units/*/level=1..30, not " + quote(given));
  };
  const std::size_t equals = given.find('=');
  const std::size_t dots = given.find("..", equals);
  if (dots == std::string_view::npos) throw refuse();
  std::string_view before = given.substr(equals + 1, dots - equals - 1);
  std::string_view after = given.substr(dots + 2);
  if (before.ends_with('%') && after.find('%') != std::string_view::npos) before.remove_suffix(1);

  std::size_t start = before.find_last_not_of(kDigits) + 1;
  // After a name or a bracket, a minus subtracts.
  const bool may_be_sign =
      start == 1 || (start > 1 && std::string_view{" (,*/+<>="}.find(before[start - 2]) != std::string_view::npos);
  if (may_be_sign && before[start - 1] == '-') --start;
  const auto number = [&](std::string_view digits) {
    try {
      return Json::parse(digits);
    } catch (const MalformedJson&) {
      throw refuse();
    }
  };
  const auto take_number = [&] {
    const std::string_view digits = after.substr(0, after.find_first_not_of(kDigits, after.starts_with('-') ? 1 : 0));
    after.remove_prefix(digits.size());
    return number(digits);
  };
  Json vary = Json::object();
  vary.set("pointer", StudyFlags::text_of(given.substr(0, equals)));
  vary.set("low", number(before.substr(start)));
  vary.set("high", take_number());
  if (after.starts_with(':')) {
    after.remove_prefix(1);
    vary.set("step", take_number());
  }
  if (start > 0 || !after.empty()) {
    vary.set("formula", StudyFlags::text_of(fmt::format("{}{{}}{}", before.substr(0, start), after)));
  }
  return vary;
}

}  // namespace

Subcommand tune_command() {
  struct Given : SimulatingArguments {
    std::vector<std::string> vary;
    std::string win_rate;
  };
  const auto given = std::make_shared<Given>();
  return {.name = "tune",
          .summary = "Find the value that gives a battle a win rate",
          .options = given->options(
              "The battle request", runs_help(study::kTune),
              {{"--vary", &given->vary, "What to vary, such as /enemy/units/*/level=1..30; several move together",
                "POINTER=LOW..HIGH"},
               {"--win-rate", &given->win_rate, "The party's win rate to reach, such as 0.6", "P"}}),
          .run = [given] {
            StudyFlags flags;
            flags.list("--vary", "vary", given->vary, read_vary);
            flags.number("--win-rate", "win_rate", given->win_rate);
            run_tool(study::kTune, *given, flags, tune_tables);
          }};
}

Subcommand weights_command() {
  struct Given : SimulatingArguments {
    std::vector<std::string> units;
    std::vector<std::string> attributes;
  };
  const auto given = std::make_shared<Given>();
  return {.name = "weights",
          .summary = "Find what a point of each attribute is worth in win rate",
          .options = given->options(
              "The battle request", runs_help(study::kWeights),
              {{"--unit", &given->units, "Who gets the points, in place of the whole party; it may repeat", "ID"},
               {"--attribute", &given->attributes, "Weigh only this; it may repeat", "NAME"}}),
          .run = [given] {
            StudyFlags flags;
            flags.list("--unit", "units", given->units);
            flags.list("--attribute", "attributes", given->attributes);
            run_tool(study::kWeights, *given, flags, weights_tables);
          }};
}

Subcommand teams_command() {
  struct Given : SimulatingArguments {
    std::string size;
    std::string against;
    std::string cards;
    std::string pile;
  };
  const auto given = std::make_shared<Given>();
  return {.name = "teams",
          .summary = "Find the best teams among the party's units, or decks among a unit's cards",
          .options = given->options(
              "The battle request, whose party has all the units to pick from", runs_help(study::kTeams),
              {{"--size", &given->size, "How many to pick", "N"},
               {"--against", &given->against, "The request's enemy, if it has one, or the other teams", "enemy|teams"},
               {"--cards", &given->cards, "Pick from this unit's cards instead", "UNIT"},
               {"--pile", &given->pile, "With --cards, if the unit starts with several piles", "NAME"}}),
          .run = [given] {
            StudyFlags flags;
            flags.number("--size", "size", given->size);
            flags.name("--against", "against", given->against);
            flags.name("--cards", "cards", given->cards);
            flags.name("--pile", "pile", given->pile);
            run_tool(study::kTeams, *given, flags, teams_tables);
          }};
}

}  // namespace riposte
