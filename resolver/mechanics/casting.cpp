#include "resolver/mechanics/casting.hpp"

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/inputs.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/mechanics/triggers.hpp"

namespace riposte {
namespace {

void note_what_is_paid(Battle& battle, const Context& context, std::span<const Fixed> costs) {
  const std::size_t first = context.inputs - 1 + context.skill->inputs.rules.size();
  for (std::size_t i = 0; i < costs.size(); ++i) battle.stack.inputs[first + i].number = costs[i];
}

[[gnu::noinline]] void pay_costs(Battle& battle, Context context) {
  context[Who::kTarget] = context.self();
  // Every cost is worked out before any is paid, as it was when the skill was found usable.
  std::vector<Fixed>& costs = battle.scratch.amounts;
  costs.clear();
  for (const auto& [resource, cost] : context.skill->cost) costs.push_back(evaluate_amount(battle, cost, context));
  if (context.inputs != 0) note_what_is_paid(battle, context, costs);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const ResourceId resource = context.skill->cost[i].first;
    if (resource == ResourceId::kHp) {
      pay_hp(battle, context, costs[i]);
    } else {
      change_resource(battle, context, resource, -costs[i]);
    }
  }
}

/// Starts the cooldown, and spends a charge.
[[gnu::always_inline]] inline void use_up(Battle& battle, const Context& context, const Unit& caster,
                                          KnownSkill& known) {
  known.cooldown = evaluate_whole(battle, context.skill->cooldown, context);
  known.set_in_act = caster.acts;
  if (known.charges <= 0) return;
  --known.charges;
  log_skill_changed(battle, context, context.self(), known);
}

[[gnu::always_inline]] inline void pay(Battle& battle, const Context& context) {
  if (!context.skill->cost.empty()) pay_costs(battle, context);
  Unit& caster = battle.units[context.self()];
  KnownSkill* const known = caster.all_skills.has_limits ? find_skill(caster, context.skill->id) : nullptr;
  if (known != nullptr && context.card == CardId::kNone) use_up(battle, context, caster, *known);
}

void list_targets(Battle& battle, Event& event, Slice targets) {
  std::vector<Detail>& details = battle.sink.details;
  const auto begin = static_cast<std::uint32_t>(details.size());
  if (!targets.empty()) event.details = {begin, begin + targets.size()};
  for (const UnitId id : std::span{battle.stack.picks}.subspan(targets.begin, targets.size()))
    details.push_back({.unit = id});
}

[[gnu::always_inline]] inline bool has_listener_among(const Battle& battle, Slice targets) {
  if (!battle.cache.listens.contains(Phase::kOn, EventType::kCast)) return false;
  for (std::uint32_t i = targets.begin; i < targets.end; ++i) {
    if (battle.units[battle.stack.picks[i]].listens.as_target.contains(Phase::kOn, EventType::kCast)) return true;
  }
  return false;
}

[[gnu::noinline]] void log_cast(Battle& battle, const Context& context, Slice targets) {
  Event& event = begin_event(battle, EventType::kCast, context);
  if (battle.aims_at_cell(*context.skill)) event.numbers[Event::kCell] = context.aim.packed();
  event.numbers[Event::kCard] = number_of(context.card);
  list_targets(battle, event, targets);
  publish(battle);
}

[[gnu::noinline]] bool is_cancelled(Battle& battle, const Context& context, Slice targets) {
  Event& draft = begin_draft(battle, EventType::kCast, context);
  draft.target = UnitId::kNone;
  draft.numbers[Event::kCard] = number_of(context.card);
  list_targets(battle, draft, targets);
  return !intercept(battle);
}

[[gnu::noinline]] void note_diversion(Battle& battle, const Diversion& diversion) {
  if (battle.revision().own_to_ignores_misses) return;
  PodVector<Diversion>& diversions = battle.stack.diversions;
  const Diversion* const next = std::ranges::upper_bound(diversions, diversion.key(), {}, &Diversion::key);
  diversions.insert(next - diversions.begin(), diversion);
}

/// Gives whom the skill hits in place of the context's target, or none. `lands` is what its accuracy has said.
[[gnu::noinline]] UnitId divert(Battle& battle, Context& context, bool lands) {
  const UnitId aimed_at = context.target();
  if (lands) {
    begin_draft(battle, EventType::kHit, context);
    lands = intercept(battle);
    context[Who::kTarget] = draft_of(battle).target;
  }
  const UnitId hit = lands ? context.target() : UnitId::kNone;
  if (hit != aimed_at) note_diversion(battle, {context.cause, aimed_at, hit});
  if (lands) return hit;
  add_up(battle, [&](auto& statistics) { ++statistics.skill(context.source, context.skill->id).misses; });
  log_event(battle, EventType::kMiss, context, context.target());
  return hit;
}

[[gnu::always_inline]] inline bool may_miss(const Battle& battle, const Skill& skill) {
  return !skill.accuracy.is_constant() || skill.accuracy.constant < kOne ||
         battle.cache.listens.contains(Phase::kBefore, EventType::kHit);
}

/// Makes a unit the context's target, and gives whom the skill hits in its place, or none.
[[gnu::always_inline]] inline UnitId roll_hit(Battle& battle, Context& context, const Skill& skill, UnitId target) {
  context[Who::kTarget] = target;
  const bool lands = battle.dice.chance(evaluate(battle, skill.accuracy, context));
  const bool is_sure = lands && !may_be_heard(battle, Phase::kBefore, EventType::kHit, context.source, target);
  return is_sure ? target : divert(battle, context, lands);
}

/// Keeps the targets that are hit.
[[gnu::always_inline]] inline Slice roll_hits(Battle& battle, Context& context, Slice targets) {
  if (!may_miss(battle, *context.skill)) return targets;
  const UnitId target_before = context.target();
  Slice hit{targets.begin, targets.begin};
  for (std::uint32_t i = targets.begin; i < targets.end; ++i) {
    const UnitId target = roll_hit(battle, context, *context.skill, battle.stack.picks[i]);
    if (target != UnitId::kNone) battle.stack.picks[hit.end++] = target;
  }
  context[Who::kTarget] = target_before;
  return hit;
}

/// Replaces the targets, which are the last picks, with those who stand where the skill lands.
Slice spread_over_area(Battle& battle, const Context& context, Slice targets) {
  const std::optional<Area>& area = context.skill->area;
  if (area) {
    find_area(battle, *area, context, context.aim);
  } else {
    battle.scratch.cells.assign(context.aim ? 1 : 0, context.aim);
  }
  const Pool affects = area ? area->affects : context.skill->target.pool;
  battle.stack.picks.cut_back(targets.begin);
  for (const GridCell cell : battle.scratch.cells) {
    const UnitId id = battle.field.occupant(cell);
    if (id != UnitId::kNone && is_in_pool(battle, context.self(), affects, id) &&
        !is_untargetable(battle, context, id, context.skill->target.ignores))
      battle.stack.picks.push_back(id);
  }
  battle.spend_work(work::of(battle.stack.picks.size() - targets.begin, battle.entry_work));
  return battle.stack.picks_from(targets.begin);
}

CastInProgress casting_of(const Battle& battle, const Context& context, Slice targets, std::int32_t windup) {
  const auto first = battle.stack.picks.begin();
  return {.stage = CastInProgress::Stage::kWindup,
          .aim = context.aim,
          .rank = context.rank,
          .turns = windup,
          .left = windup,
          .skill = context.skill,
          .targets = {first + targets.begin, first + targets.end}};
}

std::vector<Fixed> last_paid(const Battle& battle, const Skill& skill) {
  return skill.cost.empty() ? std::vector<Fixed>{} : battle.scratch.amounts;
}

void begin_windup(Battle& battle, Context context, Slice targets, CastInProgress casting) {
  battle.extras_of(context.self()).casting = std::move(casting);
  context.cause = log_cast_progress(battle, context);
  pay(battle, context);
  battle.extras_of(context.self()).casting.paid = last_paid(battle, *context.skill);
  // It has pushed no frame, whose end would let go of these.
  battle.stack.picks.cut_back(targets.begin);
}

/// Its frame is pushed first, so that the cast's immediate reactions are the frame's own and run before its first
/// action. `casting` is what the caster goes on with afterwards, if anything.
[[gnu::always_inline]] inline bool cast_now(Battle& battle, Frame& frame, Slice targets, Payment payment,
                                            CastInProgress* casting = nullptr) {
  Context& context = frame.context;
  const Skill& skill = *context.skill;
  if (rarely(battle.cache.listens.contains(Phase::kBefore, EventType::kCast)) &&
      is_cancelled(battle, context, targets)) {
    fizzle(battle, context, skill, word("cancelled"));
    frame.skip_the_rest();
    return false;
  }
  add_up(battle, [&](auto& statistics) { ++statistics.skill(context.source, skill.id).casts; });
  if (has_listener_among(battle, targets) || !leave_out(battle, EventType::kCast, context.source))
    log_cast(battle, context, targets);
  context.cause = battle.next_seq - 1;
  if (payment == Payment::kPaid) pay(battle, context);
  if (casting != nullptr) {
    casting->paid = last_paid(battle, skill);
    finish_stage(battle, context, *casting, CastInProgress::Stage::kWindup);
    battle.extras_of(context.self()).casting = std::move(*casting);
  }
  const Slice hit = roll_hits(battle, context, targets);
  if (hit.size() == 1) {
    frame.only_default = battle.stack.picks[hit.begin];
  } else {
    frame.defaults = hit;
    if (hit.empty() && !targets.empty() && !battle.aims_at_cell(skill)) frame.skip_the_rest();
  }
  return true;
}

void take_aim(const Battle& battle, Context& context, Slice targets) {
  if (!context.aim && !targets.empty()) context.aim = battle.units[battle.stack.picks[targets.begin]].at;
}

bool spreads(const Battle& battle, const Skill& skill) {
  return battle.field.grid != nullptr && (skill.aim == Skill::Aim::kCell || skill.area);
}

[[gnu::noinline]] bool cast_in_time_and_space(Battle& battle, const Context& context, Slice targets, Payment payment) {
  const Skill& skill = *context.skill;
  std::optional<CastInProgress> casting;
  if (payment == Payment::kPaid && skill.timing.any()) {
    casting = casting_of(battle, context, targets, evaluate_whole(battle, skill.timing.windup, context));
    if (casting->left > 0) {
      begin_windup(battle, context, targets, std::move(*casting));
      return true;
    }
  }
  if (spreads(battle, skill)) targets = spread_over_area(battle, context, targets);
  return cast_now(battle, battle.stack.push(skill.actions, context), targets, payment, casting ? &*casting : nullptr);
}

bool cast_prepared(Battle& battle, const Context& context, Slice targets, Payment payment) {
  const Skill& skill = *context.skill;
  if ((battle.rules->has_timing && skill.timing.any()) || spreads(battle, skill)) {
    Context aimed = context;
    take_aim(battle, aimed, targets);
    return cast_in_time_and_space(battle, aimed, targets, payment);
  }
  Frame& frame = battle.stack.push(skill.actions, context);
  if (battle.field.grid != nullptr) take_aim(battle, frame.context, targets);
  return cast_now(battle, frame, targets, payment);
}

[[gnu::noinline]] void cast_on_picks(Battle& battle, Frame& frame, Slice targets) {
  frame.picks_floor = targets.end;
  cast_now(battle, frame, targets, Payment::kPaid);
}

/// What `cast_now` does for a plain skill with one target, which need not be among the picks.
[[gnu::always_inline]] inline void cast_on_one(Battle& battle, Frame& frame, Unit& caster, const KnownSkill& known,
                                               UnitId target) {
  const Skill& skill = *known.skill;
  Context& context = frame.context;
  if (rarely(battle.cache.listens.contains(Phase::kBefore, EventType::kCast)))
    return cast_on_picks(battle, frame, battle.stack.pick(target));
  add_up(battle, [&](auto& statistics) { ++statistics.skill(context.source, skill.id).casts; });
  const Seq seq = battle.next_seq;
  if (!leave_out(battle, EventType::kCast, context.source, target))
    log_cast(battle, context, battle.stack.pick(target));
  context.cause = seq;
  if (caster.all_skills.has_limits) use_up(battle, context, caster, caster.skills[&known - caster.skills.data()]);
  if (may_miss(battle, skill)) {
    target = roll_hit(battle, context, skill, target);
    context[Who::kTarget] = UnitId{};
    if (target == UnitId::kNone) frame.skip_the_rest();
  }
  frame.only_default = target;
}

/// For a plain skill that may take several units.
[[gnu::noinline]] void cast_on_selection(Battle& battle, Frame& frame) {
  const Slice targets = select(battle, frame.context.skill->target, frame.context);
  battle.spend_work(work::of(targets.size(), battle.entry_work));
  frame.immediate_floor = battle.stack.immediate.size();
  cast_on_picks(battle, frame, targets);
}

/// False if some input has too little to choose from.
bool choose_inputs(Battle& battle, Context& context, Slice targets, Payment payment,
                   std::span<const InputValue> given) {
  const Asker asker = payment == Payment::kPaid ? Asker::kPaidSkill : Asker::kFreeSkill;
  const auto offers = offers_of(battle, context.skill->inputs, context, asker);
  if (!offers) return false;
  Context choosing = context;
  choosing[Who::kTarget] = targets.empty() ? context.self() : battle.stack.picks[targets.begin];
  take_inputs(battle, choosing, context.skill->inputs, *offers, given, asker);
  context.inputs = choosing.inputs;
  return true;
}

/// What inputs, cards and open turns add to a cast.
[[gnu::noinline]] bool prepare_and_cast(Battle& battle, Context context, Slice targets, Payment payment,
                                        std::span<const InputValue> given) {
  const Skill& skill = *context.skill;
  // A cast in progress lands with the inputs that it began with.
  if (skill.keeps_inputs && context.inputs == 0 && !choose_inputs(battle, context, targets, payment, given)) {
    fizzle(battle, context, skill, word("no_input"));
    return false;
  }
  const bool is_cast = cast_prepared(battle, context, targets, payment);
  if (payment == Payment::kFree) return is_cast;
  battle.queue.goes_on = !skill.ends_turn;
  if (battle.is_busy(context.self())) {
    CastInProgress& casting = battle.extras_of(context.self()).casting;
    casting.card = context.card;
    for (std::size_t i = 0; context.inputs != 0 && i < skill.cost.names.size(); ++i)
      casting.inputs.push_back(input_of(battle, context, i));
  }
  // Only now, since its cost may count the cards of its pile. A card that is cancelled is spent too.
  if (context.card != CardId::kNone)
    play_card(battle, battle.stack.frames.empty() ? context : battle.stack.frames.back().context);
  return is_cast;
}

}  // namespace

bool start_cast(Battle& battle, const Context& context, Slice targets, Payment payment,
                std::span<const InputValue> inputs) {
  battle.spend_work(work::of(targets.size(), battle.entry_work));
  if (context.skill->needs_preparing) return prepare_and_cast(battle, context, targets, payment, inputs);
  return cast_prepared(battle, context, targets, payment);
}

bool cast_if_plain(Battle& battle, UnitId caster, Unit& unit, const KnownSkill& known, Seq cause) {
  const Skill& skill = *known.skill;
  if (rarely(!skill.is_plain) || !is_ready(unit, known)) return false;
  const PodVector<UnitId>& pool = side_of_pool(battle, unit, skill.target.pool).active;
  if (rarely(pool.empty()) && skill.looks_at > 0) return false;
  Frame& frame = battle.stack.push(skill.actions);
  Context& context = frame.context;
  context.source = context[Who::kSelf] = caster;
  context.skill = &skill;
  context.rank = known.rank;
  context.cause = cause;
  UnitId target = caster;
  if (usually(skill.looks_at <= 1)) {
    battle.spend_work(work::kAction + skill.looks_at + battle.entry_work);
    if (skill.looks_at == 1) target = pool.front();
  } else if (skill.target.count.value == 1 && !skill.target.weight) {
    battle.spend_work(work::kAction + work::of(pool.size()));
    target = choose_one(battle, skill.target, context, pool);
    battle.spend_work(battle.entry_work);
    frame.immediate_floor = battle.stack.immediate.size();
  } else {
    battle.spend_work(work::kAction);
    cast_on_selection(battle, frame);
    return true;
  }
  cast_on_one(battle, frame, unit, known, target);
  return true;
}

Slice follow_diversions(Battle& battle, Seq cast, Slice units) {
  Stack& stack = battle.stack;
  battle.spend_work(work::of(units.size(), work::kAction));
  for (UnitId& unit : std::span{stack.picks}.subspan(units.begin)) {
    const std::pair key{cast, unit};
    const Diversion* const found = std::ranges::lower_bound(stack.diversions, key, {}, &Diversion::key);
    if (found != stack.diversions.end() && found->key() == key) unit = found->to;
  }
  stack.picks.erase_above(units.begin, [](UnitId unit) { return unit == UnitId::kNone; });
  return stack.picks_from(units.begin);
}

Seq log_cast_progress(Battle& battle, const Context& context) {
  const CastInProgress& casting = battle.extras_of(context.self()).casting;
  battle.spend_work(work::of(casting.targets.size(), battle.entry_work));
  const bool winds_up = casting.stage == CastInProgress::Stage::kWindup;
  Event& event = begin_event(battle, winds_up ? EventType::kWindup : EventType::kChannel, context);
  event.numbers[Event::kTurns] = Fixed::from_whole(casting.left);
  if (battle.aims_at_cell(*casting.skill)) {
    event.numbers[Event::kCell] = casting.aim.packed();
  } else if (winds_up) {
    for (const UnitId target : casting.targets) add_detail(battle, event, {.unit = target});
  }
  return publish(battle);
}

void finish_stage(Battle& battle, const Context& context, CastInProgress& casting, CastInProgress::Stage finished) {
  if (casting.skill == nullptr) return;
  const Timing& timing = casting.skill->timing;
  const bool channels = finished == CastInProgress::Stage::kWindup && timing.channel.turns.value > 0;
  casting.stage = channels ? CastInProgress::Stage::kChannel : CastInProgress::Stage::kRecovery;
  casting.left = casting.turns = evaluate_whole(battle, channels ? timing.channel.turns : timing.recovery, context);
  if (casting.left == 0) casting = {};
}

[[gnu::noinline]] void skip(Battle& battle, UnitId id, Seq cause, Symbol reason) {
  if (leave_out(battle, EventType::kSkip, id)) return;
  begin_event(battle, EventType::kSkip, cause, id).names[Event::kWord] = reason;
  publish(battle);
}

[[gnu::noinline]] void fizzle(Battle& battle, const Context& context, const Skill& skill, Symbol reason) {
  Event& event = begin_event(battle, EventType::kFizzle, context);
  event.source = context.self();
  event.names[Event::kSkill] = skill.id;
  event.names[Event::kWord] = reason;
  publish(battle);
}

}  // namespace riposte
