#include "resolver/formula/compile.hpp"

#include <fmt/format.h>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/formula/compiler.hpp"
#include "resolver/formula/formula_work.hpp"
#include "resolver/formula/optimiser.hpp"

namespace riposte {
namespace {

bool reads_only_roster(const Instruction& one, const Vocabulary& vocabulary) {
  switch (one.op) {
    case Op::kUnit:
    case Op::kLevel:
    case Op::kOnField:
    case Op::kSummoned:
    case Op::kDiedAt:
    case Op::kCountActive:
    case Op::kBindOwner:
    case Op::kBindUnit:
    case Op::kEachStart: return true;
    case Op::kEachNext: return !goes_by_slots(one.pool);
    case Op::kUnitHasTag: return !vocabulary.buffs_give_tags;
    case Op::kChance:
    case Op::kRandom:
    case Op::kRandomWithConstant: return false;
    default: return one.op <= Op::kConstant;
  }
}

void note_reads(Formula& formula, const Vocabulary& vocabulary) {
  formula.reads_only_roster =
      std::ranges::all_of(formula.code, [&](const Instruction& one) { return reads_only_roster(one, vocabulary); });
  for (const Instruction& instruction : formula.code) {
    const Op op = instruction.op;
    const bool of_self = instruction.who == Who::kSelf;
    if (op > Op::kConstant && op != Op::kBuffStacks && op != Op::kBuffValue) {
      formula.live |= !of_self || (op != Op::kQuantity && op != Op::kLevel && op != Op::kUnitHasTag &&
                                   op != Op::kTableOfOne && op != Op::kTableOfTwo);
      formula.live |= op == Op::kUnitHasTag && vocabulary.buffs_give_tags;
    }
  }
}

void note_reads_of_events(const Formula& formula, Ledger& ledger) {
  for (const Instruction& instruction : formula.code) {
    ledger.reads_whole_log |= instruction.op == Op::kEventSeq || instruction.op == Op::kEventDepth;
    ledger.reads_breakdowns |= instruction.op == Op::kEventStage;
  }
}

bool check_length(const Input& input) {
  const std::size_t length = character_count(input.json().text());
  if (length <= limits::kFormulaLength) return true;
  input.fail(fmt::format("too long: the limit is {} characters in a formula, and this one has {}",
                         limits::kFormulaLength, length));
  return false;
}

}  // namespace

Formula compile_formula(const Input& input, const Scope& scope, const Vocabulary& vocabulary, Symbols& symbols) {
  const Json& json = input.json();
  if (json.is_boolean()) return Formula{Fixed::from_bool(*input.boolean())};
  if (json.is_number()) return Formula{input.number().value_or(kZero)};
  if (!json.is_string()) {
    input.fail_type("a number, a boolean or a formula in quotes");
    return {};
  }
  if (!check_length(input)) return {};
  try {
    formula::Expression expression = formula::Compiler{input, json.text(), scope, vocabulary, symbols}.whole_formula();
    if (expression.is_constant()) return Formula{expression.constant()};
    Formula formula;
    formula.code = std::move(expression.code);
    formula.code.push_back({.op = Op::kReturn});
    formula.work = weigh(formula.code);
    optimise(formula);
    formula.quiet = scope.quiet;
    note_reads(formula, vocabulary);
    if (scope.ledger != nullptr && scope.event != nullptr) note_reads_of_events(formula, *scope.ledger);
    return formula;
  } catch (const formula::SyntaxError& error) {
    input.fail(error.what());
    return {};
  }
}

void check_name(const Input& input, std::string_view name, Domain domain, std::span<const std::string_view> words,
                const Vocabulary& vocabulary) {
  const auto check = [&](std::string_view kind, const NameTable& table) {
    if (!table.find(name)) input.faults().add_unknown(input.pointer(), kind, name, table.names());
  };
  switch (domain) {
    case Domain::kSkill: return check("skill", vocabulary.skills);
    case Domain::kBuff: return check("buff", vocabulary.buffs);
    case Domain::kResource: return check("resource", vocabulary.resources);
    case Domain::kVariable: return check("variable", vocabulary.variables);
    case Domain::kState: return check("state", vocabulary.states);
    case Domain::kTemplate: return check("template", vocabulary.templates);
    case Domain::kDamageType: return check("damage type", vocabulary.damage_types);
    case Domain::kTerrain: return check("terrain", vocabulary.terrains);
    case Domain::kListedWords:
      if (std::ranges::count(words, name) == 0) input.faults().add_unknown(input.pointer(), "word", name, words);
      return;
    case Domain::kPile: return check("pile", vocabulary.piles);
    case Domain::kCard:
    case Domain::kAnyText: return;
  }
}

std::string certain_chance(Fixed probability) {
  return fmt::format("a chance of {0} always succeeds, since 1 is certain; did you mean {0}%?", probability.text());
}

bool check_definition(const Input& input, std::string_view name, const NamedFormula& named, const Scope& scope,
                      const Vocabulary& vocabulary, Symbols& symbols) {
  if (!check_length(input)) return false;
  Scope anywhere = scope;
  anywhere.anywhere = true;
  try {
    const formula::Expression expression =
        formula::Compiler{input, named.text, anywhere, vocabulary, symbols}.definition(name, named.parameters);
    return expression.is_constant() && expression.type != formula::Expression::Type::kFaulty;
  } catch (const formula::SyntaxError& error) {
    input.fail(error.what());
    return false;
  }
}

}  // namespace riposte
