#include "resolver/mechanics/score.hpp"

#include <unordered_map>

#include "resolver/mechanics/evaluate.hpp"

namespace riposte {
namespace {

bool reads_the_event(const Instruction& one) {
  return one.who == Who::kEventTarget || one.op == Op::kEventSkillField ||
         (one.op >= Op::kEventNumber && one.op <= Op::kEventCause);
}

/// Units are read as the battle ends, so a rule that reads nothing else gives each source the same every time.
class Scorer {
 public:
  explicit Scorer(const Formula& points)
      : points_(&points),
        by_source_alone_(!points.is_constant() && std::ranges::none_of(points.code, reads_the_event)) {}

  Fixed points(Battle& battle, const Context& context) {
    if (!by_source_alone_) return evaluate(battle, *points_, context);
    const auto [known, is_new] = by_source_.try_emplace(context.self());
    if (is_new) {
      battle.spend_work(work::kKept);
      known->second = evaluate(battle, *points_, context);
    }
    return known->second;
  }

 private:
  const Formula* points_;
  bool by_source_alone_;
  std::unordered_map<UnitId, Fixed> by_source_;
};

bool is_harm_to_own_side(const Battle& battle, const Event& event) {
  return (event.type == EventType::kDamage || event.type == EventType::kDeath) &&
         battle.units[event.target].side == battle.units[event.source].side;
}

Context scoring_context(const Battle& battle, Seq seq) {
  const Event& event = battle.sink[seq];
  Context context = Context::of(event.source);
  context.event = EventRef::in_sink(seq - battle.sink.first);
  context[Who::kEventSource] = event.source;
  context[Who::kEventTarget] = lists_targets(event.type) && !event.details.empty()
                                   ? battle.details_of(event).front().unit
                                   : (event.target != UnitId::kNone ? event.target : event.source);
  return context;
}

}  // namespace

std::array<Fixed, 2> score_of(Battle& battle) {
  IdVector<EventType, std::vector<Scorer>> by_type(index_of(EventType::kCount));
  for (const ScoreRule& rule : battle.rules->battle.score) by_type[rule.moment.event->type].emplace_back(rule.points);
  std::array<Fixed, 2> totals{};
  for (Seq seq = battle.sink.first; seq < battle.next_seq; ++seq) {
    const Event& event = battle.sink[seq];
    std::vector<Scorer>& scorers = by_type[event.type];
    if (scorers.empty() || is_harm_to_own_side(battle, event)) continue;
    battle.spend_work(work::of(scorers.size(), work::kSmall));
    const Context context = scoring_context(battle, seq);
    for (Scorer& scorer : scorers) totals[index_of(battle.units[event.source].side)] += scorer.points(battle, context);
  }
  return totals;
}

}  // namespace riposte
