#include "resolver/scheduler/asking.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/scheduler/choice.hpp"
#include "resolver/scheduler/rounds.hpp"
#include "resolver/scheduler/usability.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

using Kind = Question::Kind;

void withhold_targets(Option& option, const Selector& selector) {
  option.picker = selector.random ? Picker::kDice : Picker::kNobody;
  if (!selector.random || option.targets.size() <= 1) option.certain_targets = option.targets;
  // Naming the only candidate changes nothing.
  if (option.targets.size() <= 1) return;
  option.targets.clear();
  option.count = 0;
}

Option skill_option(Battle& battle, UnitId id, const KnownSkill& known, bool any_targets) {
  const Usability usability = examine(battle, id, known, 0, Breadth::kEvery);
  Option option{
      .skill = known.skill, .hindrance = usability.hindrance, .cooldown = known.cooldown, .charges = known.charges};
  if (usability) {
    option.targets.assign(battle.stack.picks.begin() + usability.candidates.units.begin, battle.stack.picks.end());
    option.count = std::min<std::size_t>(usability.candidates.count, option.targets.size());
  }
  battle.spend_work(work::kKept + work::of(option.targets.size(), work::kAction));
  battle.stack.picks.clear();
  if (!usability && usability.hindrance != word("no_target")) return option;
  const Selector& selector = *usability.candidates.selector;
  if (!any_targets && !is_players_pick(battle, *known.skill, selector)) {
    withhold_targets(option, selector);
  } else if (battle.aims_at_cell(*known.skill)) {
    const Grid& grid = *battle.field.grid;
    const GridCell here = battle.units[id].at;
    const int range = evaluate_cells(battle, *known.skill->target.range, usability.context);
    for (int y = std::max(here.y - range, 0); y <= std::min(here.y + range, grid.height - 1); ++y) {
      for (int x = std::max(here.x - range, 0); x <= std::min(here.x + range, grid.width - 1); ++x) {
        const GridCell cell = GridCell::at(x, y);
        battle.spend_work(work::kAction);
        if (grid.is_floor(cell) && is_in_range(battle, known.skill->target, usability.context, cell))
          option.cells.push_back(cell);
      }
    }
    option.hindrance = Symbol::kNone;
  }
  return option;
}

void ask(Battle& battle, UnitId id, Kind kind) {
  Questions& questions = battle.questions;
  if (id == UnitId::kNone || !questions.commanded[index_of(battle.units[id].side)]) return;
  Question question{.turn = questions.asked + 1, .unit = id, .kind = kind};
  const auto is_a_choice = [&](const Option& option) {
    return option.hindrance == Symbol::kNone &&
           (kind != Kind::kAct || option.skill != nullptr || !option.cells.empty());
  };
  if (std::ranges::none_of(options_of(battle, question, battle.revision().replays_any_targets), is_a_choice)) return;
  ++questions.asked;
  questions.open.push_back(std::move(question));
}

void ask_for_replacements(Battle& battle) {
  for (const SideState& side : battle.sides) {
    auto reserves = std::ranges::count_if(side.members, [&](UnitId id) { return is_reserve(battle.units[id]); });
    for (const UnitId id : side.members) {
      if (leaves_a_gap(battle, battle.units[id]) && reserves-- > 0) ask(battle, id, Kind::kReplace);
    }
  }
}

}  // namespace

void pose_questions(Battle& battle) {
  const DryRun dry_run{battle};
  const Queue& queue = battle.queue;
  if (battle.field.wave_due) return;
  if (is_time_to_replace(battle)) return ask_for_replacements(battle);
  if (queue.next == Queue::Step::kRoundStart && battle.rules->battle.choices == BattleRules::Choices::kRoundStart) {
    for (const SideState& side : battle.sides) {
      for (const UnitId id : side.members) {
        if (battle.units[id].active() && !battle.is_busy(id)) ask(battle, id, Kind::kDeclare);
      }
    }
  } else if (queue.next == Queue::Step::kNextTurn && battle.rules->has_cut_ins) {
    ask(battle, next_to_cut_in(battle), Kind::kCutIn);
  } else if (queue.next == Queue::Step::kAct && battle.units[queue.actor].active() &&
             chooses_now(battle, queue.actor)) {
    ask(battle, queue.actor, Kind::kAct);
  }
}

std::vector<Option> options_of(Battle& battle, const Question& question, bool any_targets) {
  const DryRun dry_run{battle};
  const Unit& unit = battle.units[question.unit];
  std::vector<Option> options;
  if (question.kind == Kind::kReplace) {
    battle.spend_work(work::of(battle.side(unit.side).members.size(), 1 + work::of_scan(battle.questions.open.size())));
    Option& option = options.emplace_back(Option{.count = 1});
    for (const UnitId id : battle.side(unit.side).members) {
      if (is_free_reserve(battle, id)) option.targets.push_back(id);
    }
    return options;
  }
  for (const KnownSkill& known : unit.skills) {
    if (known.skill->cut_in == (question.kind == Kind::kCutIn))
      options.push_back(skill_option(battle, question.unit, known, any_targets));
  }
  if (question.kind == Kind::kCutIn) options.emplace_back();
  if (question.kind == Kind::kAct && battle.field.grid != nullptr) {
    find_reachable(battle, battle.queue.has_moved ? Walker{unit.at} : walker_of(battle, question.unit));
    options.push_back({.cells = battle.scratch.cells});
  }
  return options;
}

}  // namespace riposte
