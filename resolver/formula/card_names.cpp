#include <fmt/format.h>

#include "resolver/formula/compiler.hpp"

// The names that cards and inputs give formulas.
namespace riposte::formula {

Expression Compiler::input_member(std::string_view root, Path path) {
  if (path.empty()) return fault(fmt::format("'{}' needs a name after it", root));
  const auto place = scope_.find_input(input_, fmt::format("{}.{}", root, path.front()));
  if (!place) return constant(kZero, Type::kFaulty);
  if (root == "paid") scope_.ledger->reads_paid = true;
  const auto index = static_cast<std::uint32_t>(*place);
  const auto part = [&](InputPart which, Type type = Type::kNumber) {
    return load({.op = Op::kInput, .index = index, .constant = as_operand(which)}, type);
  };
  const InputName& name = (*scope_.inputs)[index];
  const Path rest = path.subspan(1);
  switch (name.kind) {
    case InputKind::kNumber: return ending(part(InputPart::kNumber), rest);
    case InputKind::kCards: return ending(part(InputPart::kFirstCard, Type::kCard), rest);
    case InputKind::kUnits:
      return member_of({.type = Type::kUnit,
                        .code = {{.op = Op::kBindInput, .index = index}, {.op = Op::kUnit, .who = Who::kOwner}}},
                       rest);
    case InputKind::kCell:
      if (rest.empty() || (rest.front() != "x" && rest.front() != "y"))
        return fault(fmt::format("'{0}' is a cell; write '{0}.x' or '{0}.y'", name.path));
      return ending(part(rest.front() == "x" ? InputPart::kX : InputPart::kY), rest.subspan(1));
    default: {
      Expression mode = part(InputPart::kNumber, Type::kText);
      mode.field = &name.modes;
      return ending(std::move(mode), rest);
    }
  }
}

Expression Compiler::card_at_hand() {
  if (scope_.card || scope_.skill || scope_.anywhere) return load({.op = Op::kCard}, Type::kCard);
  const bool of_event = scope_.event != nullptr && scope_.event->find("card") != nullptr;
  return fault(fmt::format("{}{}", kNoCardHere, of_event ? "; did you mean 'event.card'?" : ""));
}

Expression Compiler::card_fact(Expression card, CardFact fact, std::size_t index, Type type) {
  // Only the card at hand stands for its skill where there is no card.
  if (card.code.size() > 1 || card.code.back().op != Op::kCard) card.code.push_back({.op = Op::kOfCard});
  card.code.back().index = static_cast<std::uint32_t>(index);
  card.code.back().constant = as_operand(fact);
  return {.type = type, .code = std::move(card.code), .stack = card.stack};
}

Expression Compiler::card_member(Expression card, Path path) {
  static constexpr auto kNamesOf = [](Domain domain) {
    return EventField{.kind = EventField::Kind::kName, .domain = domain};
  };
  static const EventField skill = kNamesOf(Domain::kSkill);
  static const EventField pile = kNamesOf(Domain::kPile);
  const std::string_view member = path.front();
  const Path rest = path.subspan(1);
  if (const auto field = use(vocabulary_.skill_fields, member)) {
    const Type type = vocabulary_.skill_field_is_text[*field] ? Type::kText : Type::kNumber;
    return ending(card_fact(std::move(card), CardFact::kField, *field, type), rest);
  }
  if (member == "rank") return ending(card_fact(std::move(card), CardFact::kRank), rest);
  if (member == "skill" || member == "pile") {
    Expression id = card_fact(std::move(card), member == "skill" ? CardFact::kSkill : CardFact::kPile, 0, Type::kText);
    id.field = member == "skill" ? &skill : &pile;
    return ending(std::move(id), rest);
  }
  std::vector<std::string_view> known{"rank", "skill", "pile"};
  known.insert(known.end(), vocabulary_.skill_fields.names().begin(), vocabulary_.skill_fields.names().end());
  return unknown("card field", member, known);
}

Expression Compiler::count_of_input() {
  lexer_.take();
  lexer_.expect(".");
  const auto place = scope_.find_input(input_, fmt::format("input.{}", lexer_.take().spelling));
  lexer_.expect(")");
  if (!place) return constant(kZero, Type::kFaulty);
  const InputName& name = (*scope_.inputs)[*place];
  if (name.kind != InputKind::kUnits && name.kind != InputKind::kCards)
    return fault(fmt::format("'{}' has no units or cards to count", name.path));
  return load(
      {.op = Op::kInput, .index = static_cast<std::uint32_t>(*place), .constant = as_operand(InputPart::kCount)});
}

/// The head of a loop, which ends with its start and its step.
Expression Compiler::cards_to_loop_over() {
  lexer_.take();
  lexer_.expect("(");
  Expression head = typed(nested(&Compiler::ternary), Type::kUnit);
  lexer_.expect(",");
  const Expression id = nested(&Compiler::ternary);
  lexer_.expect(")");
  if (!id.literal && id.type != Type::kFaulty) fault("wrong arguments: write cards(unit, 'pile')");
  check_literal(id, Domain::kPile);
  const std::size_t pile = id.literal ? use(vocabulary_.piles, *id.literal).value_or(0) : 0;
  head.code.insert(head.code.end(), {{.op = Op::kEachCardStart},
                                     {.op = Op::kEachCardNext, .constant = {static_cast<std::int64_t>(pile)}}});
  return {.code = std::move(head.code), .stack = head.stack};
}

}  // namespace riposte::formula
