#include <fmt/core.h>

#include <array>

#include "resolver/core/text.hpp"
#include "resolver/formula/compiler.hpp"

namespace riposte::formula {
namespace {

struct Builtin {
  std::string_view name;
  Op op;
};

constexpr auto kUnitBuiltins =
    std::to_array<Builtin>({{"hp", Op::kHp}, {"shield", Op::kShield}, {"level", Op::kLevel}});

// An event's reactions all run in its own round.
constexpr auto kEventBuiltins = std::to_array<Builtin>({{"depth", Op::kEventDepth},
                                                        {"from_skill", Op::kEventFromSkill},
                                                        {"round", Op::kRoundNumber},
                                                        {"seq", Op::kEventSeq},
                                                        {"cause", Op::kEventCause}});

constexpr auto kRoots = std::to_array<std::string_view>({"self", "target", "caster", "event", "buff", "round"});
constexpr auto kDurationParts = std::to_array<std::string_view>({"turns", "rounds", "uses"});

const Builtin* find(std::span<const Builtin> builtins, std::string_view name) {
  const auto found = std::ranges::find(builtins, name, &Builtin::name);
  return found == builtins.end() ? nullptr : &*found;
}

Expression load_at(Op op, auto index, Who who = Who::kSelf) {
  return load({.op = op, .who = who, .index = static_cast<std::uint32_t>(index)});
}

void extend(std::vector<std::string_view>& names, std::span<const std::string_view> more) {
  names.insert(names.end(), more.begin(), more.end());
}

}  // namespace

Expression Compiler::name(Path path) {
  const std::string_view root = path.front();
  const Path rest = path.subspan(1);
  if (root == "self" || root == "a") return unit_member(Who::kSelf, rest);
  if (root == "target" || root == "b") return unit_member(Who::kTarget, rest);
  if (root == "caster") return unit_member(Who::kCaster, rest);
  if (root == "event") return event_member(rest);
  if (root == "buff") return buff_member(rest);
  if (root == "round") return ending(load({.op = Op::kRoundNumber}), rest);
  if (root == "true" || root == "false") return ending(constant(Fixed::from_bool(root == "true")), rest);
  if (root == "amount" || root == "stage") {
    if (scope_.earlier_stages == nullptr) {
      return fault(fmt::format("'{}' has no meaning outside a damage stage{}", root,
                               scope_.event != nullptr ? fmt::format("; did you mean 'event.{}'?", root) : ""));
    }
    if (root == "stage") return stage_flag(*scope_.earlier_stages, rest);
    return ending(load_at(Op::kEventNumber, Event::kAmount), rest);
  }
  if (vocabulary_.attributes.find(root) || vocabulary_.resources.find(root) || find(kUnitBuiltins, root) != nullptr) {
    return fault(fmt::format("whose '{0}'? Write 'self.{0}' or 'target.{0}'", root));
  }
  if (rest.empty() && (vocabulary_.buffs.find(root) || vocabulary_.skills.find(root))) {
    return fault(fmt::format("an id needs quotes: '{}'", root));
  }
  return unknown("name", root, kRoots);
}

Expression Compiler::unit_member(Who who, Path path) {
  if (auto reason = scope_.lacks(who)) return fault(std::move(*reason));
  if (path.empty()) return load({.op = Op::kUnit, .who = who}, Type::kUnit);
  const std::string_view member = path.front();
  const Path rest = path.subspan(1);
  if (const auto attribute = vocabulary_.attributes.find(member)) {
    return ending(load_at(Op::kQuantity, Vocabulary::final_of(static_cast<AttributeId>(*attribute)), who), rest);
  }
  if (const auto resource = vocabulary_.resources.find(member))
    return ending(load_at(Op::kResource, *resource, who), rest);
  if (const Builtin* builtin = find(kUnitBuiltins, member)) return ending(load({.op = builtin->op, .who = who}), rest);
  if (member == "base") {
    if (rest.empty()) return fault("'base' needs an attribute, as in 'self.base.speed'");
    const auto attribute = vocabulary_.attributes.find(rest.front());
    if (!attribute) return unknown("attribute", rest.front(), vocabulary_.attributes.names());
    return ending(load_at(Op::kQuantity, vocabulary_.base_of(static_cast<AttributeId>(*attribute)), who),
                  rest.subspan(1));
  }
  std::vector<std::string_view> known;
  extend(known, vocabulary_.attributes.names());
  extend(known, vocabulary_.resources.names());
  for (const Builtin& builtin : kUnitBuiltins) known.push_back(builtin.name);
  known.emplace_back("base");
  return unknown("attribute", member, known);
}

Expression Compiler::event_member(Path path) {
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
  const Builtin* builtin = find(kEventBuiltins, member);
  const EventField* field = spec.find(member);
  if (scope_.early && (member == "seq" || (field != nullptr && !field->early))) {
    return fault(fmt::format("'event.{}' is not known before the event lands", member));
  }
  if (field != nullptr) return event_field(*field, rest);
  if (builtin != nullptr) return ending(load({.op = builtin->op}), rest);
  std::vector<std::string_view> known;
  known.reserve(spec.fields.size() + kEventBuiltins.size());
  for (const EventField& each : spec.fields) known.push_back(each.name);
  for (const Builtin& each : kEventBuiltins) known.push_back(each.name);
  return unknown(fmt::format("'{}' event field", spec.name), member, known);
}

Expression Compiler::event_field(const EventField& field, Path rest) {
  switch (field.kind) {
    case EventField::Kind::kNumber: return ending(load_at(Op::kEventNumber, field.slot), rest);
    case EventField::Kind::kName: {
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

Expression Compiler::buff_member(Path path) {
  if (scope_.buff_values == nullptr) return fault("'buff' has no meaning outside a buff");
  if (path.empty()) return fault("'buff' needs a name after it, as in 'buff.stacks'");
  if (const auto value = scope_.buff_values->find(path.front())) {
    if (scope_.values_hidden) return fault(fmt::format("values can't read each other: 'buff.{}'", path.front()));
    return ending(load_at(Op::kBuffValue, *value), path.subspan(1));
  }
  if (path.front() == "stacks") return ending(load({.op = Op::kBuffStacks}), path.subspan(1));
  std::vector<std::string_view> known{"stacks"};
  extend(known, scope_.buff_values->names());
  return unknown("buff value", path.front(), known);
}

Expression Compiler::stage_flag(const NameTable& stages, Path path) {
  if (path.empty()) return fault("'stage' needs a stage's name after it");
  if (!stages.find(path.front())) {
    return unknown(&stages == &vocabulary_.stages ? "stage" : "earlier stage", path.front(), stages.names());
  }
  return ending(load_at(Op::kEventStage, intern(path.front())), path.subspan(1));
}

Expression Compiler::ending(Expression expression, Path rest) {
  if (rest.empty()) return expression;
  return fault(fmt::format("'.{}' follows something that has no parts", rest.front()));
}

void Compiler::check_literal(const Expression& text, Domain domain, std::span<const std::string_view> words) {
  if (!text.literal) return;
  const auto check = [&](std::string_view kind, const NameTable& table) {
    if (!table.find(*text.literal)) unknown(kind, *text.literal, table.names());
  };
  switch (domain) {
    case Domain::kSkill: return check("skill", vocabulary_.skills);
    case Domain::kBuff: return check("buff", vocabulary_.buffs);
    case Domain::kResource: return check("resource", vocabulary_.resources);
    case Domain::kDamageType: return check("damage type", vocabulary_.damage_types);
    case Domain::kListedWords:
      if (std::ranges::count(words, *text.literal) == 0) unknown("word", *text.literal, words);
      return;
    case Domain::kAnyText: return;
  }
}

}  // namespace riposte::formula
