#include "resolver/engine/asking.hpp"

#include "resolver/battle/roster.hpp"
#include "resolver/engine/choice.hpp"
#include "resolver/engine/rounds.hpp"
#include "resolver/engine/usability.hpp"

namespace riposte {
namespace {

using Kind = Question::Kind;

/// While it lives, formulas log no warning and count no work.
class Looking {
 public:
  explicit Looking(Battle& battle)
      : battle_(battle),
        work_(std::exchange(battle.work, std::numeric_limits<std::int64_t>::min())),
        was_looking_(std::exchange(battle.looking, true)) {}
  Looking(const Looking&) = delete;
  Looking& operator=(const Looking&) = delete;
  ~Looking() {
    battle_.work = work_;
    battle_.looking = was_looking_;
    battle_.stack.picks.clear();
  }

 private:
  Battle& battle_;
  std::int64_t work_;
  bool was_looking_;
};

Option skill_option(Battle& battle, UnitId id, const KnownSkill& known) {
  const Usability usability = examine(battle, id, known, 0, Breadth::kEvery);
  Option option{
      .skill = known.skill, .hindrance = usability.hindrance, .cooldown = known.cooldown, .charges = known.charges};
  if (usability) {
    option.targets.assign(battle.stack.picks.begin() + usability.candidates.units.begin, battle.stack.picks.end());
    option.count = std::min<std::size_t>(usability.candidates.selector->count.value, option.targets.size());
  }
  battle.stack.picks.clear();
  return option;
}

void ask(Battle& battle, UnitId id, Kind kind) {
  Questions& questions = battle.questions;
  if (id == UnitId::kNone || !questions.commanded[index_of(battle.units[id].side)]) return;
  Question question{.turn = questions.asked + 1, .unit = id, .kind = kind};
  if (std::ranges::count(options_of(battle, question), Symbol::kNone, &Option::hindrance) == 0) return;
  ++questions.asked;
  questions.open.push_back(std::move(question));
}

void ask_for_replacements(Battle& battle) {
  for (const SideState& side : battle.sides) {
    auto reserves = std::ranges::count_if(side.members, [&](UnitId id) { return battle.units[id].is(Among::kBench); });
    for (const UnitId id : side.members) {
      if (leaves_a_gap(battle.units[id]) && reserves-- > 0) ask(battle, id, Kind::kReplace);
    }
  }
}

}  // namespace

void pose_questions(Battle& battle) {
  const Looking looking{battle};
  const Queue& queue = battle.queue;
  if (is_time_to_replace(battle)) return ask_for_replacements(battle);
  if (queue.next == Queue::Step::kRoundStart && battle.rules->battle.choices == BattleRules::Choices::kRoundStart) {
    for (const SideState& side : battle.sides) {
      for (const UnitId id : side.members) {
        if (battle.units[id].active()) ask(battle, id, Kind::kDeclare);
      }
    }
  } else if (queue.next == Queue::Step::kNextTurn && battle.rules->has_cut_ins) {
    ask(battle, next_to_cut_in(battle), Kind::kCutIn);
  } else if (queue.next == Queue::Step::kAct && battle.units[queue.actor].active() &&
             chooses_now(battle, queue.actor)) {
    ask(battle, queue.actor, Kind::kAct);
  }
}

std::vector<Option> options_of(Battle& battle, const Question& question) {
  const Looking looking{battle};
  const Unit& unit = battle.units[question.unit];
  std::vector<Option> options;
  if (question.kind == Kind::kReplace) {
    Option& option = options.emplace_back(Option{.count = 1});
    for (const UnitId id : battle.side(unit.side).members) {
      if (is_free_reserve(battle, id)) option.targets.push_back(id);
    }
    return options;
  }
  for (const KnownSkill& known : unit.skills) {
    if (known.skill->cut_in == (question.kind == Kind::kCutIn))
      options.push_back(skill_option(battle, question.unit, known));
  }
  if (question.kind == Kind::kCutIn) options.emplace_back();
  return options;
}

}  // namespace riposte
