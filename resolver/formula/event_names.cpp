#include <fmt/format.h>

#include <array>

#include "resolver/formula/compiler.hpp"

namespace riposte::formula {
namespace {

// An event's reactions all run in its own round.
constexpr auto kBuiltins = std::to_array<NamedOp>({{"depth", Op::kEventDepth},
                                                   {"from_skill", Op::kEventFromSkill},
                                                   {"round", Op::kRoundNumber},
                                                   {"seq", Op::kEventSeq},
                                                   {"cause", Op::kEventCause}});

constexpr auto kDurationParts = std::to_array<std::string_view>({"turns", "rounds", "uses"});

}  // namespace

Expression Compiler::event_member(Path path) {
  if (scope_.anywhere) return constant(kZero, Type::kFaulty);
  if (scope_.event == nullptr) return fault(std::string(kNoEventHere));
  if (path.empty()) return constant(kZero, Type::kEvent);
  const EventSpec& spec = *scope_.event;
  const std::string_view member = path.front();
  const Path rest = path.subspan(1);
  if (member == "source") return unit_member(Who::kEventSource, rest);
  if (member == "target") return unit_member(Who::kEventTarget, rest);
  if (member == "type") return ending(constant(as_operand(symbols_.intern(spec.name)), Type::kText), rest);
  if (member == "stage" && spec.type == EventType::kDamage) return stage_flag(vocabulary_.stages, rest);
  if (member == "prevented") {
    if (!scope_.prevented) return fault("'event.prevented' has a meaning only in the actions of a 'before' trigger");
    return ending(load_at(Op::kEventNumber, Event::kPrevented), rest);
  }
  const EventField* field = spec.find(member);
  if (scope_.early && (member == "seq" || (field != nullptr && !field->early))) {
    return fault(fmt::format("'event.{}' is not known before the event lands", member));
  }
  if (field != nullptr) return event_field(*field, rest);
  if (const NamedOp* builtin = find_op(kBuiltins, member)) return ending(load({.op = builtin->op}), rest);
  std::vector<std::string_view> known;
  known.reserve(spec.fields.size() + kBuiltins.size());
  for (const EventField& each : spec.fields) known.push_back(each.name);
  for (const NamedOp& each : kBuiltins) known.push_back(each.name);
  return unknown(fmt::format("'{}' event field", spec.name), member, known);
}

Expression Compiler::event_field(const EventField& field, Path rest) {
  switch (field.kind) {
    case EventField::Kind::kFlag:
    case EventField::Kind::kNumber:
      return ending(load({.op = Op::kEventNumber, .index = field.slot},
                         field.domain == Domain::kCard ? Type::kCard : Type::kNumber),
                    rest);
    case EventField::Kind::kName: {
      if (field.domain == Domain::kSkill && !rest.empty()) return skill_member(rest, true);
      Expression text = load({.op = Op::kEventName, .index = field.slot}, Type::kText);
      text.field = &field;
      return ending(std::move(text), rest);
    }
    case EventField::Kind::kAmounts:
      if (rest.empty() || std::ranges::count(kDurationParts, rest.front()) == 0) {
        return unknown("part of a duration", rest.empty() ? "" : rest.front(), kDurationParts);
      }
      return ending(load_at(Op::kEventDetail, intern(rest.front())), rest.subspan(1));
    default: return fault(fmt::format("'event.{}' is a list, which a formula can't read", field.name));
  }
}

Expression Compiler::stage_flag(const NameTable& stages, Path path) {
  if (path.empty()) return fault("'stage' needs a stage's name after it");
  if (!stages.find(path.front())) {
    return unknown(&stages == &vocabulary_.stages ? "stage" : "earlier stage", path.front(), stages.names());
  }
  return ending(load_at(Op::kEventStage, intern(path.front())), path.subspan(1));
}

}  // namespace riposte::formula
