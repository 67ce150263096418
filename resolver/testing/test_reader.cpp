#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "resolver/core/text.hpp"
#include "resolver/state/setup.hpp"
#include "resolver/testing/test_case.hpp"

namespace riposte::testing {
namespace {

constexpr auto kRequestKeys = std::to_array<std::string_view>({"party", "enemy", "encounter", "engine", "seed"});
constexpr auto kOtherSharedKeys = std::to_array<std::string_view>({"ruleset", "runs", "dice", "commands", "until"});
constexpr std::int64_t kUsualRuns = 1'000;

/// Objects merge key by key, and all else is replaced.
void lay_over(Json& base, const Json& change) {
  for (const Json& member : change.children()) {
    Json* old = base.find_pointer(pointer_to("", member.key()));
    if (old != nullptr && old->is_object() && member.is_object()) {
      lay_over(*old, member);
    } else if (!member.is_null()) {
      base.set(member.key(), member);
    }
  }
}

void finish_with_description(InputObject& object) {
  if (const auto description = object.optional("description")) description->text();
  object.finish();
}

void ask_for_shared_keys(InputObject& object) {
  for (const auto& keys : {kRequestKeys, kOtherSharedKeys}) {
    for (const std::string_view key : keys) object.optional(key);
  }
}

/// Its keys may come from the test or from its file, and faults go to where each is written.
std::optional<Request> read_battle(const Input& test, const RulesetChoice& rules) {
  Json request = Json::object();
  for (const std::string_view key : kRequestKeys) {
    if (const auto part = test.find(key)) request.set(key, part->json());
  }
  Faults faults;
  std::optional<Request> battle = read_request(Input{request, faults}, rules);
  for (const auto& [pointer, detail] : faults.list()) {
    const std::string top = pointer.substr(0, pointer.find('/', 1));
    const auto part = top.empty() ? std::nullopt : test.find(std::string_view{top}.substr(1));
    test.faults().add(part ? part->pointer() + pointer.substr(top.size()) : test.pointer() + pointer, detail);
  }
  return battle;
}

ScriptedCommand read_scripted_command(const Input& input, const Setup& setup) {
  ScriptedCommand scripted{.pointer = input.pointer()};
  InputObject own_keys{input};
  if (!input.has("end_turn")) {
    const auto unit = own_keys.required("unit");
    if (!unit) return scripted;
    check_unit_id(*unit, setup);
  }
  if (const auto refusal = input.find("refused")) scripted.refusal = refusal->id().value_or("");
  if (const auto description = input.find("description")) description->text();

  // It is given whenever its unit is next asked.
  Json plain = input.json();
  plain.erase("refused");
  plain.erase("description");
  plain.set("turn", Json::number(0));
  scripted.command = read_command(Input{plain, input.faults(), input.pointer()});
  const NameTable& skills = setup.rules->vocabulary.skills;
  if (const std::string& skill = scripted.command.skill; !skill.empty() && !skills.find(skill))
    input.faults().add_unknown(input.pointer() + "/skill", "skill", skill, skills.names());
  if (const auto targets = input.find("targets")) {
    for (const Input& target : targets->items()) check_unit_id(target, setup);
  }
  return scripted;
}

Until read_until(const Input& input, const Setup& setup) {
  constexpr auto kWords = std::to_array<std::string_view>({"end", "commands"});
  Until until;
  if (input.json().is_string()) {
    until.kind = static_cast<Until::Kind>(input.choice("word", kWords).value_or(0));
    return until;
  }
  InputObject object{input};
  if (const auto rounds = object.optional("rounds"))
    until = {Until::Kind::kRounds, rounds->whole(0, limits::kRounds).value_or(0)};
  if (const auto turns = object.optional("turns"))
    until = {Until::Kind::kTurns, turns->whole(1, limits::kEvents).value_or(1)};
  if (const auto event = object.optional("event"))
    until = {.kind = Until::Kind::kEvent, .event = read_event_pattern(*event, setup)};
  finish_with_description(object);
  if (int{input.has("rounds")} + int{input.has("turns")} + int{input.has("event")} != 1)
    input.fail("give exactly one of 'rounds', 'turns' and 'event'");
  until.event.pointer = input.pointer();
  return until;
}

void read_script(const Input& input, TestCase& test) {
  if (const auto dice = input.find("dice")) test.dice = read_dice(*dice);
  if (const auto runs = input.find("runs")) test.runs = runs->whole(1, limits::kCount);
  if (test.expect.win_rate && !test.runs) test.runs = kUsualRuns;
  if (const auto commands = input.find("commands")) {
    for (const Input& command : commands->items()) test.commands.push_back(read_scripted_command(command, *test.setup));
  }
  const bool asks_for_the_end = test.expect.win_rate || !test.expect.result.empty();
  test.until.kind = test.commands.empty() || asks_for_the_end ? Until::Kind::kEnd : Until::Kind::kCommands;
  const auto until = input.find("until");
  if (!until) return;
  test.until = read_until(*until, *test.setup);
  if (test.until.kind == Until::Kind::kCommands && test.commands.empty()) until->fail("this test has no commands");
  if (test.until.kind != Until::Kind::kEnd && test.expect.win_rate)
    until->fail("a win rate needs battles that are played to the end");
}

class TestReader {
 public:
  explicit TestReader(std::shared_ptr<const CompiledRuleset> ruleset) : ruleset_(std::move(ruleset)) {}

  void read(const Input& input, const Input* file) {
    InputObject object{input};
    if (!input.json().is_object()) return;
    TestCase test{.pointer = input.pointer()};
    if (file == nullptr) {
      object.optional("$schema");
      object.optional("tests");
    }
    if (const auto name = file != nullptr ? object.required("name") : object.optional("name")) {
      test.name = name->text().value_or("");
      if (!names_.insert(test.name).second) name->fail("another test in this file is named " + quote(test.name));
    }
    const auto expect = object.required("expect");
    ask_for_shared_keys(object);
    finish_with_description(object);

    const Input whole = file != nullptr ? input.over(*file) : input;
    const auto rules = rules_for(whole);
    const std::optional<Request> request = rules ? read_battle(whole, {.compiled = rules}) : std::nullopt;
    if (!request || !expect) return;
    test.setup = request->setup;
    test.seed = request->seed.value_or(test.seed);
    test.expect = read_expectations(*expect, *test.setup);
    read_script(whole, test);
    tests_.push_back(std::move(test));
  }

  std::vector<TestCase> take() { return std::move(tests_); }

 private:
  /// Null if they have faults.
  std::shared_ptr<const CompiledRuleset> rules_for(const Input& test) {
    const auto change = test.find("ruleset");
    if (!change) return ruleset_;
    const auto [changed, is_new] = changed_rules_.try_emplace(change->pointer());
    if (!is_new) return changed->second;
    if (!change->json().is_object()) {
      change->fail_type("an object with the keys that this test adds to the rules or changes");
      return nullptr;
    }
    Json rules = Json::parse(ruleset_->text);
    lay_over(rules, change->json());
    return changed->second = read_ruleset(Input{rules, test.faults(), change->pointer()});
  }

  std::shared_ptr<const CompiledRuleset> ruleset_;
  /// By the pointer of the change, which the tests of a file may share.
  std::map<std::string, std::shared_ptr<const CompiledRuleset>> changed_rules_;
  std::set<std::string> names_;
  std::vector<TestCase> tests_;
};

}  // namespace

std::vector<TestCase> read_tests(const Input& file, const std::shared_ptr<const CompiledRuleset>& ruleset) {
  TestReader reader{ruleset};
  if (!file.has("tests")) {
    reader.read(file, nullptr);
    return reader.take();
  }
  InputObject object{file};
  const Input tests = *object.required("tests");
  object.optional("$schema");
  object.optional("name");
  ask_for_shared_keys(object);
  finish_with_description(object);
  for (const Input& test : tests.items()) reader.read(test, &file);
  if (tests.json().is_array() && tests.json().children().empty()) tests.fail("a file needs at least one test");
  return reader.take();
}

}  // namespace riposte::testing
