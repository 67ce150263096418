#include "resolver/lint/emission.hpp"

namespace riposte::lint {
namespace {

unsigned relations_of(Pool pool) {
  constexpr std::array<unsigned, 9> kByPool{kSameUnit, kAlly, kSameUnit | kAlly, kFoe, kAnyRelation, kAlly,
                                            kAlly,     kAlly, kAnyRelation};
  return kByPool.at(index_of(pool));
}

/// How two units may stand to each other, given how each stands to a third.
unsigned relate(unsigned one, unsigned other) {
  unsigned relations = (one & kSameUnit) != 0 ? other : 0;
  if ((other & kSameUnit) != 0) relations |= one;
  if ((one & other & (kAlly | kFoe)) != 0) relations |= kSameUnit | kAlly;
  if (((one & kAlly) != 0 && (other & kFoe) != 0) || ((one & kFoe) != 0 && (other & kAlly) != 0)) relations |= kFoe;
  return relations;
}

/// Follows a list of actions, knowing how each named unit may stand to `self`.
struct Walk {
  Emission origin;
  unsigned defaults = kSameUnit;
  unsigned event_source = kAnyRelation;
  unsigned event_target = kAnyRelation;

  unsigned standing(Who who) const {
    if (who == Who::kSelf) return kSameUnit;
    return who == Who::kEventSource ? event_source : (who == Who::kEventTarget ? event_target : unsigned{kAnyRelation});
  }

  unsigned standing(const Selector& selector) const {
    switch (selector.kind) {
      case Selector::Kind::kDefault: return defaults;
      case Selector::Kind::kUnit: return standing(selector.who);
      case Selector::Kind::kOwner: return kSameUnit | kAlly;
      case Selector::Kind::kInput: return kAnyRelation;
      default:
        return relate(standing(selector.who), relations_of(selector.pool)) |
               (selector.otherwise.empty() ? 0 : standing(selector.otherwise.front()));
    }
  }

  void follow(const ActionList& actions, std::vector<Emission>& out, Budget& budget) const {
    for (const auto& action : actions) {
      if (!budget.spend()) return;
      if (action->condition.is_constant() && !action->condition.constant) continue;
      Walk inner = *this;
      inner.origin.tags.insert(inner.origin.tags.end(), action->tags.begin(), action->tags.end());
      inner.follow(*action, out, budget);
    }
  }

  void follow(const Action& action, std::vector<Emission>& out, Budget& budget) {
    const Effects effects = action.effects();
    if (effects.casts_any) return;
    if (effects.casts != nullptr) {
      return cast(*effects.casts,
                  standing(action.to.kind == Selector::Kind::kDefault ? effects.casts->target : action.to), out,
                  budget);
    }
    if (effects.runs != nullptr) {
      out.push_back(origin);
      out.back().type = effects.runs->event->type;
      out.back().runner = &action;
    }
    for (const EventSpec& spec : event_specs()) {
      if (!effects.events.contains(spec.type) || !budget.spend()) continue;
      Emission& emission = out.emplace_back(origin);
      emission.type = spec.type;
      emission.damage_type = effects.damage_type;
      if (spec.type == EventType::kBuffAdded) emission.subject = effects.adds;
      if (spec.type == EventType::kBuffRemoved) emission.subject = effects.removes;
      if (spec.has_source() && spec.has_target() && effects.lands_on_to)
        emission.relations = relate(standing(action.by), standing(action.to));
    }
    if (action.reach != Action::Reach::kOnce) defaults = standing(action.to);
    if (!effects.lands_on_to) defaults = kAnyRelation;
    if (effects.events.contains(EventType::kDamage))
      std::tie(event_source, event_target) = std::pair{standing(action.by), defaults};
    for (const ActionList* nested : effects.nested) follow(*nested, out, budget);
  }

  void cast(const Skill& skill, unsigned targets, std::vector<Emission>& out, Budget& budget) {
    origin.skill = &skill;
    origin.acting = nullptr;
    origin.via.push_back(&skill);
    if (skill.area || skill.aim == Skill::Aim::kCell) targets = kAnyRelation;
    defaults = targets;
    for (const EventType type : {EventType::kCast, EventType::kHit, EventType::kMiss, EventType::kFizzle}) {
      if (!budget.spend()) return;
      out.push_back(origin);
      out.back().type = type;
      if (type != EventType::kFizzle) out.back().relations = targets;
    }
    follow(skill.actions, out, budget);
  }
};

/// Runs a condition on what is known of an event. Whatever else it reads is unknown, and so may be anything.
class PartialRun {
 public:
  using Value = std::optional<Fixed>;

  PartialRun(const Emission& emission, Depth depth) : emission_(emission), depth_(depth) {}

  Value run(std::span<const Instruction> code) {
    std::vector<Value> stack;
    const auto pop = [&] {
      const Value top = stack.back();
      stack.pop_back();
      return top;
    };
    for (std::size_t i = 0; i < code.size() && code[i].op != Op::kReturn; ++i) {
      const Instruction& now = code[i];
      if (now.op == Op::kAnd || now.op == Op::kOr) {
        stack.push_back(logical(now.op == Op::kOr, pop(), run(code.subspan(i + 1, now.index))));
        i += now.index;
      } else if (now.op == Op::kJumpUnless) {
        const std::size_t second = i + 1 + now.index;
        const Value condition = pop();
        const Value one = run(code.subspan(i + 1, now.index - 1));
        const Value other = run(code.subspan(second, code[second - 1].index));
        stack.push_back(condition ? (*condition ? one : other) : (one == other ? one : std::nullopt));
        i = second + code[second - 1].index - 1;
      } else if (now.op == Op::kEachStart || now.op == Op::kEachBuffStart || now.op == Op::kEachCardStart) {
        if (now.op != Op::kEachStart) pop();
        stack.emplace_back();
        i += 1 + code[i + 1].index;
      } else {
        step(now, stack, pop);
      }
    }
    return stack.back();
  }

 private:
  static Value logical(bool is_or, Value left, Value right) {
    const auto decides = [&](Value value) { return value && (*value != kZero) == is_or; };
    if (decides(left) || decides(right)) return Fixed::from_bool(is_or);
    return left && right ? Value{Fixed::from_bool(!is_or)} : std::nullopt;
  }

  void step(const Instruction& now, std::vector<Value>& stack, const auto& pop) const {
    Arithmetic math;
    if (now.op <= Op::kRandomWithConstant) {
      const bool has_constant = (index_of(now.op) - index_of(Op::kAdd)) % 2 == 1;
      const auto op = static_cast<Op>(index_of(now.op) - (has_constant ? 1 : 0));
      const Value right = has_constant ? now.constant : pop();
      const Value left = pop();
      stack.push_back(left && right && op != Op::kRandom ? Value{apply_binary(op, *left, *right, math)} : std::nullopt);
    } else if (now.op >= Op::kNegate && now.op <= Op::kChance) {
      const Value operand = pop();
      const bool never = now.op == Op::kChance && operand && *operand <= kZero;
      stack.push_back(
          never ? kZero
                : (operand && now.op != Op::kChance ? Value{apply_unary(now.op, *operand, math)} : std::nullopt));
    } else {
      const bool pops_two = now.op == Op::kTableOfTwo || (now.op >= Op::kDistance && now.op <= Op::kThreat);
      const bool pops_one = now.op == Op::kTableOfOne || now.op == Op::kUnitHasTagOnTop || now.op == Op::kOfCard ||
                            now.op == Op::kStoreArgument;
      stack.resize(stack.size() - (now.op == Op::kClamp ? 3 : (pops_two ? 2 : int{pops_one})));
      if (now.op != Op::kStoreArgument && now.op != Op::kBindOwner && now.op != Op::kBindInput)
        stack.push_back(read(now));
    }
  }

  bool is_about_a_buff() const {
    return emission_.type == EventType::kBuffAdded || emission_.type == EventType::kBuffRemoved ||
           emission_.type == EventType::kBuffChanged;
  }

  Value read(const Instruction& now) const {
    // These name a skill or buff other than the one that acts.
    const bool is_about_a_skill =
        (emission_.type >= EventType::kSkillGained && emission_.type <= EventType::kSkillChanged) ||
        (emission_.type >= EventType::kCardCreated && emission_.type <= EventType::kCardChanged);
    const bool knows_owner = !is_about_a_skill && (!is_about_a_buff() || emission_.subject != nullptr);
    const Definition* buff = is_about_a_buff() ? emission_.subject : emission_.acting;
    const Definition* owner = is_about_a_buff() || emission_.skill == nullptr ? buff : emission_.skill;
    const auto id_of = [](const Definition* named) { return as_operand(named != nullptr ? named->id : Symbol::kNone); };
    switch (now.op) {
      case Op::kConstant: return now.constant;
      case Op::kEventDepth: return depth_ == Depth::kEndless ? Value{Fixed::from_whole(limits::kChain)} : std::nullopt;
      case Op::kEventFromSkill:
        return emission_.type == EventType::kFizzle ? std::nullopt
                                                    : Value{Fixed::from_bool(emission_.skill != nullptr)};
      case Op::kEventSkillField:
        return knows_owner ? Value{emission_.skill != nullptr ? emission_.skill->fields[now.index] : kZero}
                           : std::nullopt;
      case Op::kEventHasTag: {
        if (!knows_owner) return std::nullopt;
        const auto tag = static_cast<Symbol>(now.index);
        const bool has_it = contains(owner->tags, tag) || (!is_about_a_buff() && contains(emission_.tags, tag));
        return has_it || !emission_.may_have_more_tags ? Value{Fixed::from_bool(has_it)} : std::nullopt;
      }
      case Op::kEventName:
        if (now.index == Event::kWord && emission_.type == EventType::kDamage) return as_operand(emission_.damage_type);
        if (!knows_owner || now.index > Event::kBuff) return std::nullopt;
        return id_of(now.index == Event::kSkill ? emission_.skill : buff);
      default: return std::nullopt;
    }
  }

  const Emission& emission_;
  Depth depth_;
};

}  // namespace

std::vector<Emission> emissions_of(const Skill& skill, Budget& budget) {
  std::vector<Emission> emissions;
  Walk walk;
  walk.cast(skill, walk.standing(skill.target), emissions, budget);
  return emissions;
}

std::vector<Emission> emissions_of(const Buff& buff, const Trigger& trigger, Budget& budget) {
  std::vector<Emission> emissions;
  const bool is_own = trigger.moment.phase == Phase::kOwnBuff && !buff.is_wide();
  const Walk walk{.origin = {.acting = &buff},
                  .event_source = relations_of(trigger.source),
                  .event_target = is_own ? unsigned{kSameUnit} : relations_of(trigger.target)};
  if (!trigger.hears(Phase::kOn, EventType::kTrigger))
    emissions.push_back({.type = EventType::kTrigger, .acting = &buff});
  walk.follow(trigger.actions, emissions, budget);
  return emissions;
}

bool may_hear(const Buff& buff, const Trigger& trigger, const Emission& emission, Depth depth) {
  if (trigger.moment.event->type != emission.type) return false;
  if (emission.runner != nullptr) {
    const Effects effects = emission.runner->effects();
    return trigger.moment.phase == effects.runs->phase &&
           (effects.runs_buff == &buff || contains(buff.tags, effects.buff_tag));
  }
  if (trigger.moment.phase == Phase::kOwnBuff && emission.subject != nullptr && emission.subject != &buff) return false;
  if ((relate(relations_of(trigger.source), relations_of(trigger.target)) & emission.relations) == 0) return false;
  if (trigger.condition.is_constant()) return trigger.condition.constant != kZero;
  return PartialRun{emission, depth}.run(trigger.condition.code) != kZero;
}

}  // namespace riposte::lint
