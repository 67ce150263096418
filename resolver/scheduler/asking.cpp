#include "resolver/scheduler/asking.hpp"

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/scheduler/choice.hpp"
#include "resolver/scheduler/phases.hpp"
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
  Option option{.unit = id,
                .skill = known.skill,
                .card = known.card,
                .context = usability.context,
                .hindrance = usability.hindrance,
                .cooldown = known.cooldown,
                .charges = known.charges};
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
    option.cells = cells_in_range(battle, known.skill->target, usability.context);
    option.hindrance = Symbol::kNone;
  }
  if (option.hindrance == Symbol::kNone && !known.skill->inputs.empty()) {
    option.inputs = *offers_of(battle, known.skill->inputs, usability.context, Asker::kPaidSkill);
    keep_to_what_is_affordable(battle, usability.context, option.inputs);
    for (const Offer& offer : option.inputs)
      battle.spend_work(work::of(1 + offer.units.size() + offer.cards.size() + offer.modes.size(), battle.entry_work));
  }
  return option;
}

bool holds_cards(Battle& battle, UnitId id) {
  for (std::size_t i = 0; i < battle.rules->piles.size(); ++i) {
    if (!battle.pile(id, static_cast<PileId>(i)).empty()) return true;
  }
  return false;
}

/// Such a turn waits even when nothing is usable, or how soon it ended would tell of a hidden hand.
bool is_ended_by_its_player(Battle& battle, UnitId id) {
  return battle.queue.open_acts > 0 || battle.rules->battle.has_phases() || holds_cards(battle, id);
}

void add_skill_options(Battle& battle, UnitId id, Kind kind, bool any_targets, std::vector<Option>& options) {
  for (const KnownSkill& known : choices_of(battle, id)) {
    if (known.skill->cut_in == (kind == Kind::kCutIn)) options.push_back(skill_option(battle, id, known, any_targets));
  }
}

/// For the turn that is the queue's own.
void add_act_options(Battle& battle, UnitId id, bool any_targets, std::vector<Option>& options) {
  add_skill_options(battle, id, Kind::kAct, any_targets, options);
  const auto leaves_it_open = [](const KnownSkill& known) { return !known.skill->ends_turn; };
  if (battle.field.grid != nullptr) {
    find_reachable(battle, battle.queue.has_moved ? Walker{battle.units[id].at} : walker_of(battle, id));
    options.push_back({.unit = id, .cells = battle.scratch.cells});
  } else if (is_ended_by_its_player(battle, id) || std::ranges::any_of(battle.units[id].skills, leaves_it_open)) {
    options.push_back({.unit = id});
  }
}

void ask(Battle& battle, UnitId id, Kind kind, bool is_of_side = false) {
  Questions& questions = battle.questions;
  if (id == UnitId::kNone || !questions.commanded[index_of(battle.units[id].side)]) return;
  if ((kind == Kind::kAct || kind == Kind::kDeclare) && battle.units[id].spec->shows_intent) return;
  Question question{.turn = questions.asked + 1, .unit = id, .kind = kind, .is_of_side = is_of_side};
  const auto is_a_choice = [&](const Option& option) {
    return option.hindrance == Symbol::kNone && (kind != Kind::kAct || option.skill != nullptr ||
                                                 !option.cells.empty() || is_ended_by_its_player(battle, id));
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
  const BattleRules& rules = battle.rules->battle;
  if (battle.stack.asking.inputs != nullptr) return ask(battle, battle.stack.asking.chooser, Kind::kInput);
  if (battle.field.wave_due) return;
  if (is_time_to_replace(battle)) return ask_for_replacements(battle);
  if (queue.next == Queue::Step::kRoundStart && rules.choices == BattleRules::Choices::kRoundStart) {
    for (const SideState& side : battle.sides) {
      for (const UnitId id : side.members) {
        if (battle.is_in_order(battle.units[id]) && !battle.is_busy(id)) ask(battle, id, Kind::kDeclare);
      }
    }
  } else if (queue.next == Queue::Step::kNextTurn && battle.rules->has_cut_ins) {
    ask(battle, next_to_cut_in(battle), Kind::kCutIn, rules.cut_in_prompt == BattleRules::Prompt::kSide);
  } else if (queue.next == Queue::Step::kAct && rules.has_phases()) {
    const std::vector<Turn*> turns = turns_with_a_choice(battle);
    if (!turns.empty()) ask(battle, turns.front()->actor, Kind::kAct, true);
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
    Option& option = options.emplace_back(Option{.unit = question.unit, .count = 1});
    for (const UnitId id : battle.side(unit.side).members) {
      if (is_free_reserve(battle, id)) option.targets.push_back(id);
    }
  } else if (question.kind == Kind::kInput) {
    const Context context = context_of_asking(battle);
    options.push_back({.unit = question.unit,
                       .context = context,
                       .inputs = *offers_of(battle, *battle.stack.asking.inputs, context, Asker::kAction)});
  } else if (question.kind == Kind::kAct && question.is_of_side) {
    for (const Turn* turn : turns_with_a_choice(battle)) {
      battle.queue.turn() = *turn;
      add_act_options(battle, turn->actor, any_targets, options);
    }
  } else if (question.kind == Kind::kAct) {
    add_act_options(battle, question.unit, any_targets, options);
  } else if (question.is_of_side) {
    for (const UnitId id : battle.side(unit.side).active) {
      if (has_cut_in_ready(battle, id)) add_skill_options(battle, id, question.kind, any_targets, options);
    }
  } else {
    add_skill_options(battle, question.unit, question.kind, any_targets, options);
  }
  if (question.kind == Kind::kCutIn) options.push_back({.unit = question.unit});
  return options;
}

std::vector<Option> options_again(Battle& battle, const Question& question, bool any_targets) {
  const WorkBudget budget{battle, work::kUnlimited};
  return options_of(battle, question, any_targets);
}

}  // namespace riposte
