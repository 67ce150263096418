#include "resolver/formula/optimiser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "resolver/actions/damage.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/scheduler/queue.hpp"
#include "tests/support/random_request.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Writes formulas with branches, loops, dice, arguments, and numbers that overflow or divide by zero.
class RandomFormulas {
 public:
  explicit RandomFormulas(std::uint64_t seed) : dice_(seed) {}

  std::string over(const Lines& names, int depth, bool may_loop = true) {
    if (depth == 0 || dice_.below(8) == 0) return dice_.below(2) == 0 ? one_of(names) : one_of(kTerms);
    if (may_loop && dice_.below(10) == 0) {
      Lines more = names;
      more.emplace_back("each.hp");
      return one_of({"sum", "highest"}) + "(all, " + over(more, depth - 1, false) + ")";
    }
    std::string text;
    for (const char letter : one_of(dice_.below(5) < int{!calls.empty() && may_loop} ? calls : kShapes))
      text += letter == '_' ? over(names, depth - 1, may_loop) : std::string{letter};
    return text;
  }

  /// The named formulas that may be used, each with `_` for an argument.
  Lines calls;

 private:
  std::string one_of(const Lines& lines) { return lines[dice_.below(std::ssize(lines))]; }

  inline static const Lines kTerms{
      "0",           "1",           "2",          "(-3)",       "0.5",           "100",     "0.00001",
      "self.hp",     "target.hp",   "self.level", "self.power", "9000000000000", "5000000", "target.power",
      "chance(50%)", "random(1, 6)"};
  inline static const Lines kShapes{"(_ + _)",   "(_ - _)",        "(_ * _)",      "(_ / _)",      "(_ < _)",
                                    "(_ > _)",   "(_ == _)",       "(_ && _)",     "(_ || _)",     "(!_)",
                                    "(-_)",      "(_ ? _ : _)",    "(_ ? _ : _)",  "min(_, _)",    "max(_, _)",
                                    "floor(_)",  "floor(_ * _)",   "floor(_ / _)", "round(_)",     "sqrt(_)",
                                    "mod(_, _)", "clamp(_, _, _)", "chance(_)",    "random(_, _)", "(_ ** _)"};
  Dice dice_;
};

Scenario with_random_stages(std::uint64_t seed) {
  RandomFormulas formulas{seed};
  Scenario fight{R"({"attributes": {"power": {"default": 7.5}}})"};
  for (const std::string name : {"first", "second"}) {
    fight.set("/ruleset/formulas/" + name,
              fmt::format(R"({{"parameters": ["p", "q"], "formula": "{}"}})", formulas.over({"p", "q"}, 3)));
    formulas.calls.push_back(name + "(_, _)");
  }
  fight.set("/ruleset/skills/hit/actions",
            fmt::format(R"([{{"action": "damage", "type": "odd", "amount": "{}"}}])", formulas.over({"3"}, 2)));
  Lines names{"amount"};
  Lines stages;
  for (int i = 0; i < 4; ++i) {
    const std::string condition = formulas.over(names, 2);
    stages.push_back(
        fmt::format(R"({{"name": "s{}", "if": "{}", "amount": "{}"}})", i, condition, formulas.over(names, 3)));
    names.insert(names.end(), {"amount", fmt::format("stage.s{}", i)});
  }
  fight.set("/ruleset/damage_types/odd", fmt::format("[{}]", fmt::join(stages, ", ")));
  return fight.party("a", {.hp = 40, .skills = {"hit"}}).enemy("x");
}

/// All that a run of some code shows: its value, its dice, its work, its warnings and perhaps its stages.
std::string outcome_of(const Setup& setup, std::uint64_t seed, const Formula& formula,
                       const std::vector<Instruction>& program, bool with_stages) {
  Battle battle = new_battle(setup, Dice{seed});
  Context context = Context::of(UnitId{0});
  context[Who::kTarget] = UnitId{1};
  std::string text = interpret(battle, context, formula, kOne, program.data()).text();
  text += fmt::format(" before {} for {}", battle.dice.next(), battle.work_done());
  for (const Event& event : std::span{battle.sink.events}.subspan(1))
    text += ", " + setup.symbols.text(event.word()) + " at " + setup.symbols.text(event.names[Event::kOtherWord]);
  for (const Detail& stage : battle.scratch.breakdown)
    text += with_stages ? ", " + setup.symbols.text(stage.name) + ' ' + stage.amount.text() : "";
  return text;
}

std::optional<Instruction> as_in_the_scenario(const Instruction& read, std::span<const Instruction> /*operands*/) {
  if (read.op == Op::kLevel) return Instruction{.op = Op::kConstant, .constant = kOne};
  if (read.op == Op::kHp && read.who == Who::kSelf)
    return Instruction{.op = Op::kConstant, .constant = Fixed::from_whole(40)};
  return std::nullopt;
}

TEST_CASE("optimised code gives the values, dice, work, warnings and stages of the code as written") {
  std::size_t warned = 0;
  for (int seed = 0; seed < 4 * battles_to_try(); ++seed) {
    const Scenario fight = with_random_stages(seed);
    INFO(fight.request().dump());
    const Request request = read_request(fight.request());
    const Formula& passage = request.setup->rules->damage_types.front().passage;
    const auto& hit = static_cast<const actions::Damage&>(
        *request.setup->entrants.front().spec.skills.front().skill->actions.front());
    for (const std::vector<Instruction>& code : {passage.code, code_through(passage, hit.amount)}) {
      for (const Knowledge& knowledge : {Knowledge{}, Knowledge{.wants_breakdown = false},
                                         Knowledge{as_in_the_scenario}, Knowledge{as_in_the_scenario, false}}) {
        const std::vector<Instruction> program = optimised(code, knowledge);
        for (int dice = 0; dice < 3; ++dice) {
          const std::string expected = outcome_of(*request.setup, dice, passage, code, knowledge.wants_breakdown);
          REQUIRE(outcome_of(*request.setup, dice, passage, program, knowledge.wants_breakdown) == expected);
          warned += std::size_t{expected.find(" at ") != std::string::npos};
        }
      }
    }
  }
  CHECK(warned > 0);
}

TEST_CASE("stages that could unfold into every mix of their branches stay in proportion") {
  Lines stages;
  for (int i = 0; i < 40; ++i)
    stages.push_back(fmt::format(R"j({{"name": "s{}", "if": "chance(50%)", "amount": "amount * 1.5 + {}"}})j", i, i));
  Scenario fight = Scenario{}.party("a").enemy("x");
  fight.set("/ruleset/damage_types/long", fmt::format("[{}]", fmt::join(stages, ", ")));
  const Request request = read_request(fight.request());
  const Formula& passage = request.setup->rules->damage_types.front().passage;
  const std::vector<Instruction> code = code_through(passage, Formula{kOne});

  const std::vector<Instruction> program = optimised(code, {as_in_the_scenario, false});

  CHECK(program.size() <= code.size());
  CHECK(outcome_of(*request.setup, 1, passage, program, false) == outcome_of(*request.setup, 1, passage, code, false));
}

TEST_CASE("stages that replace the amount leave nothing behind, however many there are") {
  const Lines amounts{"target.hp", "7", "target.hp + 1", "amount > 2 ? 5 : 6", "2 * target.hp - amount"};
  Lines stages;
  for (int i = 0; i < 5 * kFormulaStack; ++i)
    stages.push_back(fmt::format(R"({{"name": "s{}", "amount": "{}"}})", i, amounts[i % amounts.size()]));
  Scenario fight = Scenario{}.party("a").enemy("x", {.hp = 40});
  fight.set("/ruleset/damage_types/long", fmt::format("[{}]", fmt::join(stages, ", ")));
  const Request request = read_request(fight.request());
  const Formula& passage = request.setup->rules->damage_types.front().passage;

  for (const Knowledge& knowledge : {Knowledge{}, Knowledge{as_in_the_scenario, false}})
    CHECK(outcome_of(*request.setup, 1, passage, optimised(passage.code, knowledge), false).starts_with("75 before"));
}

TEST_CASE("a specialised program warns once of each stage's troubles, at that stage's place") {
  Scenario fight = Scenario{}.party("a").enemy("x");
  fight.set("/ruleset/damage_types/odd", R"j([
    {"name": "first", "amount": "amount / (target.hp - target.hp) + 1 / (target.hp - target.hp) + 1"},
    {"name": "calm", "amount": "amount * 2"},
    {"name": "last", "if": "1 / (target.hp - target.hp) == 0", "amount": "sqrt(-amount)"}])j");
  const Request request = read_request(fight.request());
  const Formula& passage = request.setup->rules->damage_types.front().passage;

  const std::string outcome =
      outcome_of(*request.setup, 1, passage, optimised(passage.code, {as_in_the_scenario, false}), false);

  CHECK(outcome.substr(outcome.find(',')) ==
        ", division_by_zero at /damage_types/odd/0/amount, division_by_zero at /damage_types/odd/2/if"
        ", negative_root at /damage_types/odd/2/amount");
}

}  // namespace
}  // namespace riposte::test
