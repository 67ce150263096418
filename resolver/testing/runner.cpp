#include "resolver/testing/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "resolver/analysis/trial.hpp"
#include "resolver/api/battle_result.hpp"
#include "resolver/core/text.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/text_log.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/state/dry_run.hpp"
#include "resolver/testing/playthrough.hpp"

namespace riposte::testing {
namespace {

/// With the fields that the log leaves out when they are 0 or false.
std::vector<Json> events_of(const Log& log) {
  JsonWriter out;
  write_events(out, log);
  std::vector<Json> events = Json::parse(out.take()).take_children();
  for (std::size_t seq = 0; seq < events.size(); ++seq) {
    Json& event = events[seq];
    event.set("depth", Json::number(log.events[seq].depth));
    for (const EventField& field : spec_of(log.events[seq].type).fields) {
      if (event.find(field.name) != nullptr) continue;
      if (field.kind == EventField::Kind::kFlag) event.set(field.name, Json::boolean(false));
      if (field.kind == EventField::Kind::kNumber && field.absent == kZero) event.set(field.name, Json::number(0));
    }
  }
  return events;
}

std::size_t find_match(const Json& pattern, std::span<const Json> events, std::size_t from) {
  while (from < events.size() && !matches(pattern, events[from])) ++from;
  return from;
}

/// The first few events of the pattern's type, as far as it speaks of them.
std::string near_misses(const Json& pattern, std::span<const Json> events) {
  constexpr int kMostShown = 4;
  std::string text;
  int count = 0;
  for (const Json& event : events) {
    if (event.at("type").text() != pattern.at("type").text() || ++count > kMostShown) continue;
    text +=
        fmt::format("{}{} at {}", text.empty() ? "" : ", ", part_like(pattern, event).dump(), event.at("seq").text());
  }
  if (count > kMostShown) text += fmt::format(" and {} more", count - kMostShown);
  return count == 0 ? "none of that type" : text;
}

void check_events(const Expectations& expect, const Log& log, Faults& failures) {
  if (expect.events.empty() && expect.counts.empty()) return;
  const std::vector<Json> events = events_of(log);
  std::size_t next = 0;
  for (const auto& [pointer, pattern] : expect.events) {
    const std::size_t found = find_match(pattern, events, next);
    if (found == events.size()) {
      failures.add(pointer, fmt::format("expected {}{}, got {}", pattern.dump(),
                                        next > 0 ? fmt::format(" after event {}", next - 1) : "",
                                        near_misses(pattern, std::span{events}.subspan(next))));
      break;
    }
    next = found + 1;
  }
  for (const auto& [event, times] : expect.counts) {
    const Json& pattern = event.pattern;
    const auto count = std::ranges::count_if(events, [&](const Json& each) { return matches(pattern, each); });
    if (!times.holds(Fixed::from_whole(count)))
      failures.add(event.pointer, fmt::format("expected {} of {}, got {}", times.text(), pattern.dump(), count));
  }
}

void check_value(const ExpectedValue& value, Battle& battle, Faults& failures) {
  const IdVector<UnitId, std::string> names = unit_names(battle);
  std::string missing;
  const auto work_out = [&](Formula formula) {
    // A summon's place is known only now.
    for (Instruction& instruction : formula.program) {
      if (instruction.op != Op::kBindUnit) continue;
      const std::string_view id = value.units.names()[instruction.index];
      instruction.index = std::ranges::find(names, id) - names.begin();
      if (instruction.index == names.size()) missing = id;
    }
    const DryRun dry_run{battle};
    const WorkBudget budget{battle, work::kUnlimited};
    return missing.empty() ? evaluate(battle, formula, Context::of(UnitId{})) : kZero;
  };
  battle.unlogged_warning = Symbol::kNone;
  const Fixed actual = work_out(value.actual);
  Range range = value.range;
  if (value.equal_to) range.min = range.max = work_out(*value.equal_to);
  const std::string what = printable(value.text);
  if (!missing.empty()) {
    failures.add(value.pointer, fmt::format("{}: no unit {} has joined the battle", what, quote(missing)));
  } else if (battle.unlogged_warning != Symbol::kNone) {
    failures.add(value.pointer, fmt::format("{}: it can't be worked out, because of {}", what,
                                            quote(battle.rules->symbols.text(battle.unlogged_warning))));
  } else if (value.truth && *value.truth != (actual != kZero)) {
    failures.add(value.pointer, fmt::format("{}: expected {}, got {}", what, *value.truth, !*value.truth));
  } else if (!range.holds(actual)) {
    failures.add(value.pointer, fmt::format("{}: expected {}, got {}", what, range.text(), actual.text()));
  }
}

void check_result(const ExpectedJson& expected, const Result& result, Faults& failures) {
  JsonWriter out;
  write_summary(out.begin_object(), result);
  const Json summary = Json::parse(out.end_object().take());
  if (matches(expected.pattern, summary)) return;
  failures.add(expected.pointer, fmt::format("expected {}, got {}{}", expected.pattern.dump(),
                                             part_like(expected.pattern, summary).dump(),
                                             result.outcome.empty() ? ", since the battle is not over" : ""));
}

/// Where the test stops, if it stops at an event and one comes.
std::optional<Seq> find_last_event(const TestCase& test, std::uint64_t seed) {
  if (test.until.kind != Until::Kind::kEvent) return std::nullopt;
  const std::vector<Json> events = events_of(take_result(std::move(Playthrough{test, seed}.battle())).log);
  const std::size_t found = find_match(test.until.event.pattern, events, 0);
  return found < events.size() ? std::optional{static_cast<Seq>(found)} : std::nullopt;
}

Result play_and_check(const TestCase& test, std::uint64_t seed, Faults& failures) {
  const std::optional<Seq> last_event = find_last_event(test, seed);
  Playthrough played{test, seed, last_event};
  failures = played.failures();
  if (test.until.kind == Until::Kind::kEvent && !last_event && failures.count() == 0)
    failures.add(test.until.event.pointer,
                 fmt::format("expected {}, but the battle ended first", test.until.event.pattern.dump()));
  // A battle that went another way would fail the rest too, and only hide why.
  if (failures.count() > 0) return take_result(std::move(played.battle()));
  for (const ExpectedValue& value : test.expect.values) check_value(value, played.battle(), failures);
  Result result = take_result(std::move(played.battle()));
  for (const ExpectedJson& expected : test.expect.result) check_result(expected, result, failures);
  check_events(test.expect, result.log, failures);
  return result;
}

}  // namespace

TestResult run_test(const TestCase& test) {
  const std::int64_t runs = test.runs.value_or(1);
  std::int64_t wins = 0;
  // The first battle that the party did not win, and the first that it did.
  std::array<std::optional<TestResult>, 2> examples;
  bool won_first = false;
  for (std::int64_t run = 0; run < runs; ++run) {
    const std::uint64_t seed = test.runs ? simulation::run_seed(test.seed, run) : test.seed;
    Faults failures;
    const Result result = play_and_check(test, seed, failures);
    if (failures.count() > 0) return {failures.list(), seed, log_text(result.log)};
    const bool won = result.outcome == "party";
    wins += int{won};
    if (run == 0) won_first = won;
    if (!examples.at(int{won})) examples.at(int{won}) = {.seed = seed, .log = log_text(result.log)};
  }
  const Fixed rate{wins * Fixed::kScale / runs};
  const std::optional<Range>& wanted = test.expect.win_rate;
  if (!wanted || wanted->holds(rate)) return *examples.at(int{won_first});
  TestResult failed = *examples.at(int{rate > wanted->max});
  failed.failures.push_back(
      {test.expect.win_rate_pointer,
       fmt::format("expected a win rate of {}, got {} ({} of {} runs)", wanted->text(), rate.text(), wins, runs)});
  return failed;
}

}  // namespace riposte::testing
