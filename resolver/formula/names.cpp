#include <fmt/format.h>

#include <array>

#include "resolver/core/text.hpp"
#include "resolver/formula/arguments.hpp"
#include "resolver/formula/compile.hpp"
#include "resolver/formula/compiler.hpp"

namespace riposte::formula {
namespace {

constexpr auto kUnitBuiltins = std::to_array<NamedOp>({{"hp", Op::kHp},
                                                       {"shield", Op::kShield},
                                                       {"level", Op::kLevel},
                                                       {"row", Op::kRow},
                                                       {"slot", Op::kSlot},
                                                       {"on_field", Op::kOnField},
                                                       {"summoned", Op::kSummoned},
                                                       {"died_at", Op::kDiedAt},
                                                       {"gauge", Op::kGauge},
                                                       {"x", Op::kColumn},
                                                       {"y", Op::kLine},
                                                       {"from_home", Op::kFromHome},
                                                       {"busy", Op::kBusy},
                                                       {"overkill", Op::kOverkill}});

constexpr auto kBuffBuiltins = std::to_array<NamedOp>(
    {{"stacks", Op::kBuffStacks}, {"turns", Op::kBuffTurns}, {"rounds", Op::kBuffRounds}, {"uses", Op::kBuffUses}});

constexpr auto kRoots =
    std::to_array<std::string_view>({"self", "target", "caster", "owner", "event", "buff", "skill", "card", "input",
                                     "paid", "battle", "round", "rounds_done", "wave"});

const EventField kTerrainId{.name = "terrain", .kind = EventField::Kind::kName, .domain = Domain::kTerrain};
const EventField kIntendedSkill{.name = "intent", .kind = EventField::Kind::kName, .domain = Domain::kSkill};

/// An id that a unit has. What it is compared with is checked as for this field of an event.
Expression id_of(Expression unit, Op op, const EventField& like) {
  Expression id = read_of(std::move(unit), op);
  id.type = Expression::Type::kText;
  id.field = &like;
  return id;
}

void extend(std::vector<std::string_view>& names, std::span<const std::string_view> more) {
  names.insert(names.end(), more.begin(), more.end());
}

void extend(std::vector<std::string_view>& names, std::span<const NamedOp> more) {
  for (const NamedOp& builtin : more) names.push_back(builtin.name);
}

}  // namespace

// The designer's own names come first, so that a built-in name added later changes no ruleset.
Expression Compiler::name(Path path) {
  const std::string_view root = path.front();
  const Path rest = path.subspan(1);
  if (const auto bound = std::ranges::find(bindings_, root, &Binding::name); bound != bindings_.end()) {
    if (bound->value.type == Type::kFaulty) return bound->value;
    if (bound->value.type == Type::kUnit) return member_of(bound->value, rest);
    return bound->value.type == Type::kEvent ? event_member(rest) : ending(bound->value, rest);
  }
  if (scope_.lets != nullptr && expanding_.empty()) {
    const auto let = std::find(scope_.lets->rbegin(), scope_.lets->rend(), root);
    if (let != scope_.lets->rend()) return ending(load_at(Op::kLet, scope_.lets->rend() - let - 1), rest);
  }
  if (expanding_.empty()) {
    if (scope_.arguments != nullptr && scope_.arguments->given.contains(root)) {
      Expression value = list_argument(root);
      return value.type == Type::kEvent ? event_member(rest) : ending(std::move(value), rest);
    }
    if (scope_.units != nullptr && root != "self" && scope_.units->find(root)) return ending(unit_named(root), rest);
  }
  std::vector<Expression> no_arguments;
  if (auto expression = shorthand(root, no_arguments)) return ending(std::move(*expression), rest);
  return builtin_name(root, rest);
}

Expression Compiler::builtin_name(std::string_view root, Path rest) {
  if (root == "self" || root == "a") return unit_member(Who::kSelf, rest);
  if (root == "target" || root == "b") return unit_member(Who::kTarget, rest);
  if (root == "caster") return unit_member(Who::kCaster, rest);
  if (root == "owner") return member_of(owner_of(unit_member(Who::kSelf, {})), rest);
  if (root == "each") return each_member(rest);
  if (root == "event") return event_member(rest);
  if (root == "buff") return buff_member(rest);
  if (root == "skill") return skill_member(rest, false);
  if (root == "card") return ending(card_at_hand(), rest);
  if (root == "input" || root == "paid") return input_member(root, rest);
  if (root == "battle") return battle_member(rest);
  if (root == "round") return ending(load({.op = Op::kRoundNumber}), rest);
  if (root == "wave") return ending(load({.op = Op::kWave}), rest);
  if (root == "rounds_done") return ending(load({.op = Op::kRoundsDone}), rest);
  if (root == "true" || root == "false") return ending(constant(Fixed::from_bool(root == "true")), rest);
  if (root != "amount" && root != "stage") return unknown_root(root, rest);
  const NameTable* stages = scope_.anywhere ? &vocabulary_.stages : scope_.earlier_stages;
  if (stages == nullptr) {
    return fault(fmt::format("'{}' has no meaning outside a damage stage{}", root,
                             scope_.event != nullptr ? fmt::format("; did you mean 'event.{}'?", root) : ""));
  }
  return root == "stage" ? stage_flag(*stages, rest) : ending(load_at(Op::kEventNumber, Event::kAmount), rest);
}

Expression Compiler::unit_named(std::string_view id) {
  if (vocabulary_.names_newcomer(id)) scope_.units->add(id);
  const auto place = scope_.units->find(id);
  if (!place) return unknown("unit", id, scope_.units->names());
  return {.type = Type::kUnit,
          .code = {{.op = Op::kBindUnit, .index = static_cast<std::uint32_t>(*place)},
                   {.op = Op::kUnit, .who = Who::kOwner}}};
}

Expression Compiler::unknown_root(std::string_view root, Path rest) {
  if (vocabulary_.attributes.find(root) || vocabulary_.resources.find(root) || vocabulary_.variables.find(root) ||
      find_op(kUnitBuiltins, root) != nullptr) {
    return fault(
        fmt::format("whose '{0}'? Write 'self.{0}' or '{1}.{0}'", root, scope_.units != nullptr ? "ID" : "target"));
  }
  if (rest.empty() && (vocabulary_.buffs.find(root) || vocabulary_.skills.find(root))) {
    return fault(fmt::format("an id needs quotes: '{}'", root));
  }
  std::vector<std::string_view> known{kRoots.begin(), kRoots.end()};
  extend(known, vocabulary_.constants.names());
  extend(known, vocabulary_.formulas.names());
  if (scope_.lets != nullptr) extend(known, *scope_.lets);
  // An action list hides the values around it by leaving their names empty.
  std::erase(known, "");
  if (scope_.units != nullptr) extend(known, scope_.units->names());
  if (scope_.arguments != nullptr) {
    for (const auto& [parameter, value] : scope_.arguments->given) known.push_back(parameter);
  }
  for (const Binding& binding : bindings_) known.push_back(binding.name);
  return unknown("name", root, known);
}

Expression Compiler::unit_member(Who who, Path path) {
  if (const auto reason = scope_.lacks(who)) return fault(*reason);
  return member_of(load({.op = Op::kUnit, .who = who}, Type::kUnit), path);
}

Expression Compiler::member_of(Expression unit, Path path) {
  if (path.empty()) return unit;
  const std::string_view member = path.front();
  const Path rest = path.subspan(1);
  if (const auto attribute = vocabulary_.attributes.find(member))
    return ending(read_of(std::move(unit), Op::kQuantity, *attribute), rest);
  if (const auto resource = use(vocabulary_.resources, member))
    return ending(read_of(std::move(unit), Op::kResource, *resource), rest);
  if (const auto variable = use(vocabulary_.variables, member))
    return ending(read_of(std::move(unit), Op::kVariable, *variable), rest);
  if (const NamedOp* builtin = find_op(kUnitBuiltins, member)) {
    if (scope_.quiet && builtin->op == Op::kGauge)
      return fault("attributes, modifiers and resources can't read a gauge");
    return ending(read_of(std::move(unit), builtin->op), rest);
  }
  if (member == "intent") return intent_member(std::move(unit), rest);
  if (member == "terrain") return ending(id_of(std::move(unit), Op::kTerrain, kTerrainId), rest);
  if (member == "owner") return member_of(owner_of(std::move(unit)), rest);
  if (member == "base") {
    if (rest.empty()) return fault("'base' needs an attribute, as in 'self.base.speed'");
    const auto attribute = vocabulary_.attributes.find(rest.front());
    if (!attribute) return unknown("attribute", rest.front(), vocabulary_.attributes.names());
    const Quantity base = vocabulary_.base_of(static_cast<AttributeId>(*attribute));
    return ending(read_of(std::move(unit), Op::kQuantity, index_of(base)), rest.subspan(1));
  }
  std::vector<std::string_view> known{"base", "owner", "terrain", "intent"};
  extend(known, vocabulary_.attributes.names());
  extend(known, vocabulary_.resources.names());
  extend(known, vocabulary_.variables.names());
  extend(known, kUnitBuiltins);
  return unknown("attribute", member, known);
}

Expression Compiler::intent_member(Expression unit, Path path) {
  if (scope_.quiet) return fault("attributes, modifiers and resources can't read an intent");
  if (path.empty()) return id_of(std::move(unit), Op::kIntent, kIntendedSkill);
  const auto field = use(vocabulary_.skill_fields, path.front());
  if (!field) return unknown("skill field", path.front(), vocabulary_.skill_fields.names());
  Expression value = read_of(std::move(unit), Op::kIntentField, *field);
  if (vocabulary_.skill_field_is_text[*field]) value.type = Type::kText;
  return ending(std::move(value), path.subspan(1));
}

Expression Compiler::buff_member(Path path) {
  if (scope_.anywhere) return constant(kZero, Type::kFaulty);
  if (scope_.buff_values == nullptr) return fault("'buff' has no meaning outside a buff");
  if (path.empty()) return fault("'buff' needs a name after it, as in 'buff.stacks'");
  if (const auto value = scope_.buff_values->find(path.front())) {
    if (scope_.values_hidden) return fault(fmt::format("values can't read each other: 'buff.{}'", path.front()));
    scope_.note_use(*scope_.buff_values, *value);
    return ending(load_at(Op::kBuffValue, *value), path.subspan(1));
  }
  if (const NamedOp* builtin = find_op(kBuffBuiltins, path.front())) {
    // A countdown logs nothing, so a cache would not hear of it.
    if (scope_.quiet && builtin->op != Op::kBuffStacks)
      return fault("a modifier can't read what is left of a duration");
    return ending(load({.op = builtin->op}), path.subspan(1));
  }
  std::vector<std::string_view> known;
  extend(known, kBuffBuiltins);
  extend(known, scope_.buff_values->names());
  return unknown("buff value", path.front(), known);
}

Expression Compiler::skill_member(Path path, bool of_event) {
  if (!of_event && !scope_.skill && !scope_.anywhere) {
    return fault(fmt::format("'skill' has a meaning only in a skill or a damage stage{}",
                             scope_.event != nullptr ? "; did you mean 'event.skill'?" : ""));
  }
  if (path.empty()) return constant(kZero, Type::kSkill);
  if (const auto field = vocabulary_.skill_fields.find(path.front())) {
    scope_.note_use(vocabulary_.skill_fields, *field);
    Expression value = load_at(of_event ? Op::kEventSkillField : Op::kSkillField, *field);
    if (vocabulary_.skill_field_is_text[*field]) value.type = Type::kText;
    return ending(std::move(value), path.subspan(1));
  }
  if (path.front() == "rank" && !of_event) return ending(load({.op = Op::kSkillRank}), path.subspan(1));
  std::vector<std::string_view> known;
  if (!of_event) known.emplace_back("rank");
  extend(known, vocabulary_.skill_fields.names());
  return unknown("skill field", path.front(), known);
}

Expression Compiler::battle_member(Path path) {
  if (path.empty()) return fault("'battle' needs a variable's name after it");
  const auto variable = use(vocabulary_.variables, path.front());
  if (!variable) return unknown("variable", path.front(), vocabulary_.variables.names());
  if (!vocabulary_.variable_is_battles[*variable]) {
    return fault(fmt::format("'{0}' is not the battle's; write 'self.{0}' or 'target.{0}'", path.front()));
  }
  return ending(load_at(Op::kVariable, *variable), path.subspan(1));
}

Expression Compiler::ending(Expression expression, Path rest) {
  if (rest.empty() || expression.type == Type::kFaulty) return expression;
  if (expression.type == Type::kUnit) return member_of(std::move(expression), rest);
  if (expression.type == Type::kBuff) return each_buff_member(rest);
  if (expression.type == Type::kCard) return card_member(std::move(expression), rest);
  return fault(fmt::format("'.{}' follows something that has no parts", rest.front()));
}

void Compiler::check_literal(const Expression& text, Domain domain, std::span<const std::string_view> words) {
  if (text.literal) check_name(input_, *text.literal, domain, words, vocabulary_);
}

}  // namespace riposte::formula
