#include "resolver/api/choices.hpp"

#include <fmt/format.h>

#include "resolver/api/given_inputs.hpp"
#include "resolver/core/text.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/scheduler/asking.hpp"
#include "resolver/scheduler/rounds.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

constexpr auto kKindNames = std::to_array<std::string_view>({"act", "declare", "cut_in", "replace", "input"});

std::string_view skill_name(const Battle& battle, const Option& option) {
  return option.skill != nullptr ? std::string_view{battle.rules->symbols.text(option.skill->id)} : "";
}

Refusal illegal(std::string reason, std::string pointer, std::string detail) {
  return {.reason = std::move(reason), .fault = {std::move(pointer), std::move(detail)}};
}

Refusal no_such_option(const Battle& battle, const Question& question, std::span<const Option> options,
                       const Command& command) {
  if (question.kind == Question::Kind::kReplace)
    return illegal("unknown_skill", "/skill", "a replacement takes 'targets' and no skill");
  if (question.kind == Question::Kind::kInput)
    return illegal("unknown_skill", "/skill", "this choice takes 'inputs' and no skill or card");
  if (command.card != CardId::kNone) {
    return illegal("unknown_card", "/card",
                   fmt::format("{} has no card {}{} to play now", quote(command.unit), index_of(command.card),
                               command.skill.empty() ? "" : " of " + quote(command.skill)));
  }
  if (command.skill.empty()) return illegal("unknown_skill", "/skill", "'skill' is required");
  std::vector<std::string_view> known;
  for (const Option& option : options) {
    if (option.skill != nullptr && option.unit == question.unit) known.push_back(skill_name(battle, option));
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

/// A command that names only a skill takes the unit's own, or else the first of its cards that is usable.
const Option* option_for(const Battle& battle, const Question& question, std::span<const Option> options,
                         const Command& command) {
  const Option* found = nullptr;
  for (const Option& option : options) {
    // Any unit lets its side's cut-ins pass.
    const bool is_own =
        option.unit == question.unit || (option.skill == nullptr && question.kind == Question::Kind::kCutIn);
    const bool has_skill = skill_name(battle, option) == command.skill;
    const bool suits =
        command.card == CardId::kNone ? has_skill : option.card == command.card && (has_skill || command.skill.empty());
    if (!is_own || !suits) continue;
    if (option.card == command.card) return &option;
    if (found == nullptr || (found->hindrance != Symbol::kNone && option.hindrance == Symbol::kNone)) found = &option;
  }
  return found;
}

/// What a card costs now, which its skill alone does not say. Its inputs are at their least.
void write_cost(JsonWriter& out, Battle& battle, const Option& option) {
  const DryRun dry_run{battle};
  const WorkBudget budget{battle, work::kUnlimited};
  const std::vector<Fixed> amounts = least_cost(battle, option.context, option.inputs);
  out.key("cost").begin_object();
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    const ResourceId resource = option.skill->cost[i].first;
    out.member(resource == ResourceId::kHp ? "hp" : battle.rules->symbols.text(battle.rules->resources[resource].id),
               amounts[i]);
  }
  out.end_object();
}

void write_option(JsonWriter& out, Battle& battle, const UnitNames& names, const Option& option, bool names_unit) {
  const bool usable = option.hindrance == Symbol::kNone;
  out.begin_object();
  if (names_unit) out.member("unit", names[option.unit]);
  out.key("skill");
  option.skill != nullptr ? out.value(skill_name(battle, option)) : out.null();
  if (option.card != CardId::kNone) write_cost(out.member("card", index_of(option.card)), battle, option);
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
  if (!option.inputs.empty()) write_offers(out.key("inputs"), battle, names, option.inputs);
  if (option.skill != nullptr && !option.skill->ends_turn) out.member("ends_turn", false);
  if (option.cooldown > 0) out.member("cooldown", option.cooldown);
  if (option.charges != KnownSkill::kUnlimited) out.member("charges", option.charges);
  out.end_object();
}

void write_next_actor(JsonWriter& out, Battle& battle, const UnitNames& names) {
  const DryRun dry_run{battle};
  const WorkBudget budget{battle, work::kUnlimited};
  const UnitId next = who_acts_next(battle);
  next != UnitId::kNone ? out.member("next", names[next]) : out.key("next").null();
}

/// Makes the command's unit the question's, if it is one that the question is for.
std::optional<Refusal> name_unit(const UnitNames& names, std::span<const Option> options, const Command& command,
                                 Question& question) {
  if (command.unit == names[question.unit]) return std::nullopt;
  const auto own =
      std::ranges::find_if(options, [&](const Option& option) { return names[option.unit] == command.unit; });
  if (own != options.end()) {
    question.unit = own->unit;
    return std::nullopt;
  }
  return illegal("wrong_unit", "/unit",
                 question.is_of_side ? fmt::format("{} has no choice at turn {}", quote(command.unit), question.turn)
                                     : fmt::format("turn {} is for {}, not {}", question.turn,
                                                   quote(names[question.unit]), quote(command.unit)));
}

std::optional<Refusal> end_turn(Battle& battle, Question& question, const Command& command) {
  const Side side = battle.units[question.unit].side;
  if (command.side != side)
    return illegal("wrong_side", "/side", fmt::format("turn {} is for the {}", question.turn, name_of(side)));
  if (question.kind != Question::Kind::kAct ||
      std::ranges::count(options_again(battle, question), nullptr, &Option::skill) == 0)
    return illegal("no_open_turn", "/end_turn", "this choice is not in a turn that its player can end");
  question.answer = {.automatic = false, .ends_phase = true};
  question.answered = true;
  return std::nullopt;
}

}  // namespace

void write_question(JsonWriter& out, Battle& battle, const UnitNames& names, const Question& question,
                    std::optional<Side> viewer) {
  const Symbols& symbols = battle.rules->symbols;
  const Side side = battle.units[question.unit].side;
  out.begin_object().member("turn", question.turn).member("unit", names[question.unit]);
  out.member("side", name_of(side)).member("kind", kKindNames.at(index_of(question.kind)));
  if (viewer == opposite(side)) {
    out.key("options").begin_array().end_array().end_object();
    return;
  }
  if (question.kind == Question::Kind::kCutIn && question.is_of_side) write_next_actor(out, battle, names);
  if (question.kind == Question::Kind::kInput) {
    const Context context = context_of_asking(battle);
    context.skill != nullptr ? out.member("skill", symbols.text(context.skill->id))
                             : out.member("buff", symbols.text(context.buff));
  }
  out.key("options").begin_array();
  for (const Option& option : options_again(battle, question))
    write_option(out, battle, names, option, question.is_of_side);
  out.end_array().end_object();
}

std::optional<Refusal> answer_question(Battle& battle, const UnitNames& names, Question& open, const Command& command,
                                       Game::Source source) {
  if (command.kind == Command::Kind::kEndTurn) return end_turn(battle, open, command);
  // A refused command changes nothing.
  Question question = open;
  const bool any_targets = source == Game::Source::kRecord && battle.revision().replays_any_targets;
  const bool needs_options = command.kind == Command::Kind::kChoice || question.is_of_side;
  const std::vector<Option> options =
      needs_options ? options_again(battle, question, any_targets) : std::vector<Option>{};
  if (auto refusal = name_unit(names, options, command, question)) return refusal;
  Answer answer;
  if (command.kind == Command::Kind::kChoice) {
    const Option* option = option_for(battle, question, options, command);
    if (option == nullptr) return no_such_option(battle, question, options, command);
    if (option->hindrance != Symbol::kNone) {
      const std::string& reason = battle.rules->symbols.text(option->hindrance);
      return illegal(
          reason, "/skill",
          fmt::format("{} can't use {} now: {}", quote(command.unit), quote(skill_name(battle, *option)), reason));
    }
    answer = {.automatic = question.kind == Question::Kind::kReplace && command.targets.empty(),
              .skill = option->skill,
              .card = option->card};
    if (auto refusal = read_inputs(battle, names, *option, command.inputs, answer)) return refusal;
    if (auto refusal = name_cell(*option, command, answer)) return refusal;
    if (auto refusal = name_targets(names, *option, command, answer)) return refusal;
    // By the act there may be more candidates, and this revision would keep to the names.
    if (option->picker != Picker::kPlayer && question.kind == Question::Kind::kDeclare &&
        battle.revision().replays_any_targets)
      answer.targets.clear();
  }
  open.unit = question.unit;
  open.answer = std::move(answer);
  open.answered = true;
  return std::nullopt;
}

}  // namespace riposte
