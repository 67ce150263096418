#include "resolver/api/choices.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/scheduler/asking.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

constexpr auto kKindNames = std::to_array<std::string_view>({"act", "declare", "cut_in", "replace"});

std::string_view skill_name(const Battle& battle, const Option& option) {
  return option.skill != nullptr ? std::string_view{battle.rules->symbols.text(option.skill->id)} : "";
}

/// Their work was counted when the question was asked.
std::vector<Option> options_again(Battle& battle, const Question& question, bool any_targets = false) {
  const WorkBudget budget{battle, work::kUnlimited};
  return options_of(battle, question, any_targets);
}

Refusal illegal(std::string reason, std::string pointer, std::string detail) {
  return {.reason = std::move(reason), .fault = {std::move(pointer), std::move(detail)}};
}

Refusal no_such_option(const Battle& battle, const Question& question, std::span<const Option> options,
                       const Command& command) {
  if (question.kind == Question::Kind::kReplace)
    return illegal("unknown_skill", "/skill", "a replacement takes 'targets' and no skill");
  if (command.skill.empty()) return illegal("unknown_skill", "/skill", "'skill' is required");
  std::vector<std::string_view> known;
  for (const Option& option : options) {
    if (option.skill != nullptr) known.push_back(skill_name(battle, option));
  }
  return illegal(
      "unknown_skill", "/skill",
      fmt::format("{} has no such choice now: {}", quote(command.unit), unknown_name("skill", command.skill, known)));
}

/// Naming just those that it will be cast on anyway is no choice, and does no harm.
std::optional<Refusal> name_certain_targets(const UnitNames& names, const Option& option, const Command& command,
                                            Answer& answer) {
  const auto name_of_unit = [&](UnitId id) -> const std::string& { return names[id]; };
  if (!std::ranges::equal(option.certain_targets, command.targets, {}, name_of_unit)) {
    return illegal(
        "illegal_target", "/targets",
        fmt::format("{} {}; leave 'targets' out", quote(command.skill),
                    option.picker == Picker::kDice ? "picks its targets at random" : "hits all that it can"));
  }
  answer.targets = option.certain_targets;
  return std::nullopt;
}

std::optional<Refusal> name_targets(const UnitNames& names, const Option& option, const Command& command,
                                    Answer& answer) {
  if (option.picker != Picker::kPlayer && !command.targets.empty())
    return name_certain_targets(names, option, command, answer);
  if (command.targets.size() > option.count) {
    return illegal("too_many_targets", "/targets", fmt::format("too many targets: name at most {}", option.count));
  }
  for (const std::string& name : command.targets) {
    const std::string pointer = fmt::format("/targets/{}", answer.targets.size());
    const auto target = std::ranges::find_if(option.targets, [&](UnitId id) { return names[id] == name; });
    if (target == option.targets.end()) {
      std::vector<std::string_view> legal;
      legal.reserve(option.targets.size());
      for (const UnitId id : option.targets) legal.emplace_back(names[id]);
      return illegal("illegal_target", pointer, "not a legal target: " + unknown_name("target", name, legal));
    }
    if (std::ranges::count(answer.targets, *target) > 0)
      return illegal("illegal_target", pointer, quote(name) + " is named twice");
    answer.targets.push_back(*target);
  }
  return std::nullopt;
}

std::optional<Refusal> name_cell(const Option& option, const Command& command, Answer& answer) {
  answer.cell = command.cell;
  if (!command.cell) {
    if (option.skill == nullptr || option.cells.empty() || !option.targets.empty()) return std::nullopt;
    return illegal("no_target", "/cell", "nobody is in range, so name a 'cell'");
  }
  if (!command.targets.empty()) return illegal("illegal_cell", "/cell", "give either 'targets' or 'cell'");
  if (std::ranges::count(option.cells, command.cell) > 0) return std::nullopt;
  return illegal("illegal_cell", "/cell",
                 fmt::format("[{}, {}] is not one of this option's 'cells'", command.cell.x, command.cell.y));
}

}  // namespace

void write_question(JsonWriter& out, Battle& battle, const UnitNames& names, const Question& question) {
  out.begin_object().member("turn", question.turn).member("unit", names[question.unit]);
  out.member("side", name_of(battle.units[question.unit].side)).member("kind", kKindNames.at(index_of(question.kind)));
  out.key("options").begin_array();
  for (const Option& option : options_again(battle, question)) {
    const bool usable = option.hindrance == Symbol::kNone;
    out.begin_object().key("skill");
    option.skill != nullptr ? out.value(skill_name(battle, option)) : out.null();
    out.member("usable", usable).key("reason");
    usable ? out.null() : out.value(battle.rules->symbols.text(option.hindrance));
    out.key("targets").begin_array();
    for (const UnitId target : option.targets) out.value(names[target]);
    out.end_array().member("count", option.count);
    if (!option.cells.empty()) {
      out.key("cells").begin_array();
      for (const GridCell cell : option.cells) write_cell(out, cell);
      out.end_array();
    }
    if (option.cooldown > 0) out.member("cooldown", option.cooldown);
    if (option.charges != KnownSkill::kUnlimited) out.member("charges", option.charges);
    out.end_object();
  }
  out.end_array().end_object();
}

std::optional<Refusal> answer_question(Battle& battle, const UnitNames& names, Question& question,
                                       const Command& command, Game::Source source) {
  if (command.unit != names[question.unit]) {
    return illegal(
        "wrong_unit", "/unit",
        fmt::format("turn {} is for {}, not {}", question.turn, quote(names[question.unit]), quote(command.unit)));
  }
  Answer answer;
  if (command.kind == Command::Kind::kChoice) {
    const bool any_targets = source == Game::Source::kRecord && battle.revision().replays_any_targets;
    const std::vector<Option> options = options_again(battle, question, any_targets);
    const auto option =
        std::ranges::find_if(options, [&](const Option& each) { return skill_name(battle, each) == command.skill; });
    if (option == options.end()) return no_such_option(battle, question, options, command);
    if (option->hindrance != Symbol::kNone) {
      const std::string& reason = battle.rules->symbols.text(option->hindrance);
      return illegal(reason, "/skill",
                     fmt::format("{} can't use {} now: {}", quote(command.unit), quote(command.skill), reason));
    }
    answer = {.automatic = question.kind == Question::Kind::kReplace && command.targets.empty(),
              .skill = option->skill};
    if (auto refusal = name_cell(*option, command, answer)) return refusal;
    if (auto refusal = name_targets(names, *option, command, answer)) return refusal;
    // By the act there may be more candidates, and this revision would keep to the names.
    if (option->picker != Picker::kPlayer && question.kind == Question::Kind::kDeclare &&
        battle.revision().replays_any_targets)
      answer.targets.clear();
  }
  question.answer = std::move(answer);
  question.answered = true;
  return std::nullopt;
}

}  // namespace riposte
