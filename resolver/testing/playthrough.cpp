#include "resolver/testing/playthrough.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "resolver/api/choices.hpp"
#include "resolver/core/text.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/queue.hpp"

namespace riposte::testing {
namespace {

/// A command for a turn must not be spent on a cut-in or a replacement that comes first, nor the other way round.
bool suits(const Command& command, const Question& question, const Ruleset& rules) {
  using enum Question::Kind;
  if (command.kind == Command::Kind::kAutoChoice) return question.kind == kAct || question.kind == kDeclare;
  if (command.kind == Command::Kind::kEndTurn) return question.kind == kAct;
  if (command.card != CardId::kNone && command.skill.empty()) return question.kind == kAct || question.kind == kDeclare;
  if (command.skill.empty() && !command.inputs.is_null()) return question.kind == kInput;
  if (command.skill.empty() && !command.targets.empty()) return question.kind == kReplace;
  if (command.skill.empty()) return question.kind == kAct || (question.kind == kCutIn && !command.cell);
  const bool is_cut_in = rules.skills[*rules.vocabulary.skills.find(command.skill)].cut_in;
  return question.kind != kReplace && question.kind != kInput && is_cut_in == (question.kind == kCutIn);
}

bool expects_work_limit(const TestCase& test) {
  const auto names_it = [](const ExpectedJson& expected) {
    const Json* reason = expected.pattern.find("reason");
    return reason != nullptr && reason->text() == "work_limit";
  };
  return names_it(test.until.event) || std::ranges::any_of(test.expect.result, names_it) ||
         std::ranges::any_of(test.expect.events, names_it) ||
         std::ranges::any_of(test.expect.counts, names_it, &ExpectedCount::event);
}

}  // namespace

Playthrough::Playthrough(const TestCase& test, std::uint64_t seed, std::optional<Seq> last_event)
    : test_(test), last_event_(last_event) {
  battle_ = new_battle(*test.setup, test.dice ? Dice{dice_.emplace(*test.dice, seed)} : Dice{seed});
  for (const ScriptedCommand& command : test.commands) commands_left_.push_back(&command);
  while (!battle_.over() && failures_.count() == 0 && !should_stop()) {
    battle_.questions.commanded.fill(!commands_left_.empty());
    const Seq first_new = battle_.next_seq;
    while (!run_one_step(battle_)) {
      for (Question& question : battle_.questions.open) answer(question);
      if (failures_.count() > 0) return;
    }
    turns_ +=
        std::ranges::count(std::span{battle_.sink.events}.subspan(first_new), EventType::kTurnStart, &Event::type);
  }
  check_all_happened();
}

bool Playthrough::is_round_over() const {
  return battle_.queue.next == Queue::Step::kNewRound || battle_.queue.next == Queue::Step::kRoundLimit;
}

bool Playthrough::should_stop() const {
  using enum Queue::Step;
  const Queue::Step next = battle_.queue.next;
  const bool is_between_turns =
      next != kAct && next != kTurnEnd && next != kTurnCountdown && battle_.queue.phase.empty();
  const bool is_between_acts = next == kAct && (battle_.queue.open_acts > 0 || !battle_.queue.phase.empty());
  switch (test_.until.kind) {
    case Until::Kind::kEnd: return false;
    case Until::Kind::kCommands:
      return commands_left_.empty() && (is_between_turns || is_between_acts) &&
             (battle_.round != declared_in_ || is_round_over());
    case Until::Kind::kRounds: return battle_.round >= test_.until.count && is_round_over();
    case Until::Kind::kTurns: return turns_ >= test_.until.count && is_between_turns;
    case Until::Kind::kEvent: return last_event_ && battle_.next_seq > *last_event_ && next != kBattleStart;
  }
  return false;
}

void Playthrough::answer(Question& question) {
  const UnitNames names = unit_names(battle_);
  while (!question.answered) {
    const auto next = std::ranges::find_if(commands_left_, [&](const ScriptedCommand* each) {
      const Command& command = each->command;
      const Side side = battle_.units[question.unit].side;
      if (command.side) return command.side == side;
      if (!question.is_of_side) return command.unit == names[question.unit];
      return std::ranges::any_of(battle_.side(side).members, [&](UnitId id) { return names[id] == command.unit; });
    });
    if (next == commands_left_.end() || !suits((*next)->command, question, *battle_.rules)) {
      question.answered = true;
      return;
    }
    const ScriptedCommand& scripted = **next;
    commands_left_.erase(next);
    if (question.kind == Question::Kind::kDeclare) declared_in_ = battle_.round;
    const std::optional<Refusal> refusal =
        answer_question(battle_, names, question, scripted.command, Game::Source::kPlayer);
    if ((refusal ? refusal->reason : "") == scripted.refusal) continue;
    const std::string expected =
        scripted.refusal.empty() ? "it to be taken" : "a refusal for " + quote(scripted.refusal);
    failures_.add(scripted.pointer, refusal ? fmt::format("expected {}, got a refusal for {}: {}", expected,
                                                          quote(refusal->reason), refusal->fault.detail)
                                            : fmt::format("expected {}, but it was taken", expected));
    return;
  }
}

void Playthrough::check_all_happened() {
  // What was cut off would pass for what never happens.
  if (battle_.reason == word("work_limit") && !expects_work_limit(test_))
    return failures_.add(test_.pointer, "the work limit cut the battle off");
  if (!commands_left_.empty()) {
    const ScriptedCommand& first = *commands_left_.front();
    failures_.add(first.pointer, fmt::format("the battle stopped before {} had this choice",
                                             first.command.side ? fmt::format("the {}", name_of(*first.command.side))
                                                                : quote(first.command.unit)));
  }
  const Until& until = test_.until;
  const bool in_rounds = until.kind == Until::Kind::kRounds;
  const std::int64_t reached = in_rounds ? battle_.round : turns_;
  if ((in_rounds || until.kind == Until::Kind::kTurns) && reached < until.count) {
    failures_.add(until.event.pointer, fmt::format("expected {} {}, but the battle ended after {}", until.count,
                                                   in_rounds ? "rounds" : "turns", reached));
  }
  if (dice_) dice_->check(failures_);
}

}  // namespace riposte::testing
