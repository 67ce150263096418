#include "resolver/scheduler/behaviour.hpp"

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/scheduler/usability.hpp"

namespace riposte {
namespace {

using Node = BehaviourNode;

/// Ties go to the order listed. Nowhere if there is nobody. The cells of the others go in `scratch.goals`.
GridCell nearest_of(Battle& battle, UnitId id, Slice units) {
  const GridCell here = battle.units[id].at;
  std::vector<GridCell>& others = battle.scratch.goals;
  others.clear();
  GridCell nearest;
  for (std::uint32_t i = units.begin; i < units.end; ++i) {
    GridCell cell = battle.units[battle.stack.picks[i]].at;
    if (cell && (!nearest || distance(here, cell) < distance(here, nearest))) std::swap(nearest, cell);
    if (cell && !battle.revision().walks_only_to_the_nearest) others.push_back(cell);
  }
  battle.stack.picks.cut_back(units.begin);
  return nearest;
}

int min_range_of(Battle& battle, const Context& context) {
  const std::optional<Formula>& least = context.skill->target.min_range;
  return least ? evaluate_cells(battle, *least, context) : 0;
}

/// A path to where the context's skill reaches the nearest, or else one of `scratch.goals`.
bool find_path_into_range(Battle& battle, const Walker& walker, const Context& context, GridCell nearest) {
  const Selector& target = context.skill->target;
  const Destination goal{nearest, evaluate_cells(battle, *target.range, context),
                         target.sight || battle.revision().walks_only_to_the_nearest, min_range_of(battle, context)};
  return find_path(battle, walker, goal, battle.scratch.goals);
}

bool has_range(const Skill& skill) { return skill.target.range && !skill.cut_in; }

/// The nearest that a unit can be to another and still use one of its skills on it.
int shortest_reach(Battle& battle, const Context& context) {
  if (!battle.rules->has_min_ranges) return 0;
  const PodVector<KnownSkill>& skills = battle.units[context.self()].skills;
  battle.spend_work(work::of(skills.size()));
  std::optional<int> shortest;
  for (const KnownSkill& known : skills) {
    if (!has_range(*known.skill)) continue;
    const int least = min_range_of(battle, skill_context(context, *known.skill, known.rank));
    shortest = std::min(least, shortest.value_or(least));
  }
  return shortest.value_or(0);
}

/// The cell of the nearest unit that a skill lacks only the range for, or nowhere. See `nearest_of`.
GridCell nearest_out_of_range(Battle& battle, UnitId id, const KnownSkill& known, Context& context) {
  if (!has_range(*known.skill)) return {};
  const Usability usability = examine(battle, id, known, context.cause);
  if (usability.hindrance != word("no_target")) return {};
  context = usability.context;
  return nearest_of(battle, id, find_candidates(battle, known.skill->target, context, Breadth::kAnywhere).units);
}

class TreeRun {
 public:
  enum class Status : std::uint8_t { kFailed, kSucceeded, kActed, kMoved };

  /// A run that declares only notes the node that would act.
  enum class Purpose : std::uint8_t { kAct, kDeclare };

  TreeRun(Battle& battle, UnitId id, Seq turn_start, Purpose purpose = Purpose::kAct)
      : battle_(battle), id_(id), context_(Context::of(id, turn_start)), purpose_(purpose) {}

  // The recursion is no deeper than the limit on trees.
  Status run(const Node& node) {
    battle_.spend_work(work::kSmall);
    if (!holds(battle_, node.condition, context_)) return Status::kFailed;
    switch (node.kind) {
      case Node::Kind::kSelector: return run_while(node, Status::kFailed);
      case Node::Kind::kSequence: return run_while(node, Status::kSucceeded);
      case Node::Kind::kRandom: return run_at_random(node);
      case Node::Kind::kCondition: return Status::kSucceeded;
      case Node::Kind::kCast: return cast(node);
      default: return move_or_wait(node);
    }
  }

  Status move_or_wait(const Node& node) {
    if (node.kind == Node::Kind::kMove) return move(node);
    if (purpose_ == Purpose::kDeclare) return declare(node);
    skip(battle_, id_, decide(node), word("waiting"));
    return Status::kActed;
  }

  const Declaration& declaration() const { return declaration_; }

 private:
  Seq decide(const Node& node) { return log_decision(battle_, id_, node, context_.cause); }

  Status declare(const Node& node, const Skill* skill = nullptr) {
    battle_.stack.picks.clear();
    declaration_ = {skill, &node};
    return Status::kActed;
  }

  Status run_while(const Node& node, Status going_on) {
    for (const Node& child : node.children) {
      if (const Status status = run(child); status != going_on) return status;
    }
    return going_on;
  }

  Status run_at_random(const Node& node) {
    battle_.spend_work(work::kAction + work::of(node.children.size()));
    std::vector<Fixed> weights;
    weights.reserve(node.children.size());
    for (const Node& child : node.children) weights.push_back(evaluate(battle_, child.weight, context_));
    while (const auto drawn =
               draw_by_weight(battle_.dice, weights.size(), [&](std::size_t place) { return weights[place]; })) {
      battle_.spend_work(std::ssize(weights));
      if (const Status status = run(node.children[*drawn]); status != Status::kFailed) return status;
      weights[*drawn] = kZero;
    }
    return Status::kFailed;
  }

  Status cast(const Node& node) {
    PodVector<UnitId>& picks = battle_.stack.picks;
    const bool names_targets = node.to.kind != Selector::Kind::kDefault;
    battle_.spend_work(work::kAction + work::of(battle_.units[id_].skills.size()));
    // An earlier fizzle may have left its candidates here.
    picks.clear();
    if (names_targets) select(battle_, node.to, context_);
    const std::vector<UnitId> named{picks.begin(), picks.end()};
    for (const KnownSkill& known : choices_of(battle_, id_)) {
      picks.clear();
      if (known.skill->cut_in || (node.skill != nullptr && known.skill != node.skill)) continue;
      Usability usability =
          examine(battle_, id_, known, context_.cause, names_targets ? Breadth::kEvery : Breadth::kEnough);
      if (!usability) continue;
      Slice targets = names_targets ? keep_named(battle_, usability.candidates, named) : usability.candidates.units;
      if (targets.empty()) continue;
      if (purpose_ == Purpose::kDeclare) return declare(node, known.skill);
      if (!names_targets) targets = narrow(battle_, usability.candidates, usability.context);
      usability.context.cause = decide(node);
      start_cast(battle_, usability.context, targets, Payment::kPaid);
      return Status::kActed;
    }
    picks.clear();
    return Status::kFailed;
  }

  GridCell next_patrol_stop() {
    const std::vector<GridCell>& route = battle_.units[id_].spec->patrol;
    if (route.empty()) return {};
    std::uint32_t& stop = battle_.extras_of(id_).patrol_stop;
    // A stop that someone else stands on counts as reached from beside it.
    const bool taken = battle_.field.grid->holds(route[stop]) && !battle_.field.is_free(route[stop]);
    if (distance(battle_.units[id_].at, route[stop]) <= (taken ? 1 : 0)) stop = (stop + 1) % route.size();
    return route[stop];
  }

  GridCell goal_of(const Node& node) {
    if (node.at) return evaluate_cell(battle_, *node.at, context_);
    if (node.goal != Node::Goal::kUnit)
      return node.goal == Node::Goal::kHome ? battle_.extras_of(id_).home : next_patrol_stop();
    static const Selector foes{.kind = Selector::Kind::kPool, .count = {Count::kAll - 1}};
    return nearest_of(battle_, id_,
                      select(battle_, node.to.kind == Selector::Kind::kDefault ? foes : node.to, context_));
  }

  /// Where walls keep it from getting as near a unit as it would like, the range of one of its skills will do.
  bool find_path_to_unit(const Walker& walker, const Destination& goal) {
    if (find_path(battle_, walker, goal, battle_.scratch.goals)) return true;
    if (battle_.revision().walks_only_to_the_nearest) return false;
    return std::ranges::any_of(choices_of(battle_, id_), [&](const KnownSkill& known) {
      return has_range(*known.skill) &&
             find_path_into_range(battle_, walker, skill_context(context_, *known.skill, known.rank), goal.cell);
    });
  }

  Status move(const Node& node) {
    if (battle_.queue.has_moved && purpose_ == Purpose::kAct) return Status::kSucceeded;
    if (battle_.field.grid == nullptr) return Status::kFailed;
    const GridCell here = battle_.units[id_].at;
    const GridCell cell = goal_of(node);
    if (!battle_.field.grid->holds(cell)) return Status::kFailed;
    const bool to_unit = !node.at && node.goal == Node::Goal::kUnit;
    const int least = to_unit && !node.away ? shortest_reach(battle_, context_) : 0;
    const int near = node.away ? limits::kLongestReach : std::max(int{to_unit}, least);
    const int within = node.within ? evaluate_cells(battle_, *node.within, context_) : near;
    const Destination goal{.cell = cell, .within = within, .at_least = std::min(least, within)};
    if (node.away ? distance(here, cell) >= goal.within : has_reached(battle_, here, goal)) return Status::kSucceeded;
    const Walker walker = walker_of(battle_, id_);
    if (walker.stride == 0) return Status::kFailed;
    if (node.away) {
      find_retreat(battle_, walker, cell, goal.within);
    } else if (!to_unit) {
      find_path(battle_, walker, goal);
    } else if (find_path_to_unit(walker, goal) && battle_.scratch.cells.empty()) {
      return Status::kSucceeded;
    }
    if (steps_along(battle_.field, walker, battle_.scratch.cells) == 0) return Status::kFailed;
    if (purpose_ == Purpose::kDeclare) return declare(node);
    travel(battle_, Context::of(id_, decide(node)), id_, walker, word("walk"));
    return Status::kMoved;
  }

  Battle& battle_;
  UnitId id_;
  Context context_;
  Purpose purpose_;
  Declaration declaration_;
};

}  // namespace

Seq log_decision(Battle& battle, UnitId id, const BehaviourNode& node, Seq turn_start) {
  if (leave_out(battle, EventType::kDecision, id)) return battle.next_seq - 1;
  begin_event(battle, EventType::kDecision, turn_start, id).names[Event::kWord] = node.label;
  return publish(battle);
}

[[gnu::noinline]] Declaration declare_by_behaviour(Battle& battle, UnitId id, const Behaviour& behaviour) {
  TreeRun tree{battle, id, 0, TreeRun::Purpose::kDeclare};
  tree.run(behaviour.root);
  return tree.declaration();
}

std::optional<ActResult> move_or_wait(Battle& battle, UnitId id, const BehaviourNode& node, Seq turn_start) {
  const TreeRun::Status status = TreeRun{battle, id, turn_start}.move_or_wait(node);
  if (status == TreeRun::Status::kMoved) return ActResult::kMoved;
  return status == TreeRun::Status::kActed ? std::optional{ActResult::kDone} : std::nullopt;
}

[[gnu::noinline]] ActResult follow_behaviour(Battle& battle, UnitId id, const Behaviour& behaviour, Seq turn_start) {
  const TreeRun::Status status = TreeRun{battle, id, turn_start}.run(behaviour.root);
  if (status == TreeRun::Status::kMoved) return ActResult::kMoved;
  if (status != TreeRun::Status::kActed && !battle.queue.has_acted())
    skip(battle, id, turn_start, word("no_usable_skill"));
  return ActResult::kDone;
}

[[gnu::noinline]] bool approach(Battle& battle, UnitId id, Seq turn_start, const Skill* only) {
  const Walker walker = battle.queue.has_moved ? Walker{} : walker_of(battle, id);
  if (walker.stride == 0) return false;
  for (const KnownSkill& known : choices_of(battle, id)) {
    if (only != nullptr && known.skill != only) continue;
    Context context = Context::of(id, turn_start);
    const GridCell nearest = nearest_out_of_range(battle, id, known, context);
    if (!nearest) continue;
    find_path_into_range(battle, walker, context, nearest);
    if (travel(battle, Context::of(id, turn_start), id, walker, word("walk")) > 0) return true;
  }
  return false;
}

const Skill* skill_to_approach_with(Battle& battle, UnitId id) {
  for (const KnownSkill& known : choices_of(battle, id)) {
    Context context;
    if (nearest_out_of_range(battle, id, known, context)) return known.skill;
  }
  return nullptr;
}

}  // namespace riposte
