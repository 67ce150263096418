#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "resolver/formula/compile.hpp"
#include "resolver/log/views.hpp"
#include "resolver/state/setup.hpp"
#include "resolver/testing/test_case.hpp"

// Names are checked here, since a pattern with a misspelt one matches nothing, and a count of 0 would then pass.
namespace riposte::testing {
namespace {

/// Asks an object for the keys that a view has.
struct ViewKeys {
  InputObject& object;

  void always(std::string_view key, const auto& /*value*/) { object.optional(key); }
  void when(bool /*shown*/, std::string_view key, const auto& /*value*/) { object.optional(key); }
};

void check_duration(const Input& input) {
  InputObject object{input};
  for (const std::string_view key : {"turns", "rounds", "uses"}) {
    if (const auto part = object.optional(key)) read_range(*part);
  }
  object.finish();
}

void check_keys(const Input& input, const auto& view) {
  InputObject object{input};
  ViewKeys keys{object};
  view.describe(keys);
  object.finish();
}

void check_view(const Input& input, const Setup& setup) {
  const Vocabulary& names = setup.rules->vocabulary;
  const auto check_value = [&](const std::optional<Input>& value, Domain domain) {
    if (const auto name = value ? value->name() : std::nullopt) check_name(*value, *name, domain, {}, names);
  };
  const auto check_entries = [&](std::string_view key, std::string_view kind, const NameTable& table) {
    const auto map = input.find(key);
    for (const Input& entry : map ? map->entries() : std::vector<Input>{}) {
      if (!table.find(entry.key())) input.faults().add_unknown(entry.pointer(), kind, entry.key(), table.names());
    }
  };
  const auto items_of = [&](std::string_view key) {
    const auto list = input.find(key);
    return list ? list->items() : std::vector<Input>{};
  };
  check_keys(input, UnitView{});
  if (const auto id = input.find("id")) check_unit_id(*id, setup);
  if (const auto side = input.find("side")) side->choice("side", kSideNames);
  check_value(input.find("template"), Domain::kTemplate);
  check_entries("attributes", "attribute", names.attributes);
  check_entries("resources", "resource", names.resources);
  check_entries("resource_max", "resource", names.resources);
  check_entries("variables", "variable", names.variables);
  check_entries("skill_states", "skill", names.skills);
  for (const Input& skill : items_of("skills")) check_value(skill, Domain::kSkill);
  for (const Input& card : items_of("cards")) {
    check_keys(card, CardView{});
    check_value(card.find("skill"), Domain::kSkill);
    check_value(card.find("pile"), Domain::kPile);
  }
  for (const Input& buff : items_of("buffs")) {
    check_keys(buff, BuffView{});
    check_value(buff.find("buff"), Domain::kBuff);
    if (const auto duration = buff.find("duration")) check_duration(*duration);
  }
}

/// A step of a breakdown is the base amount, a stage, or a buff that changed the amount.
void check_step(const Input& input, const Vocabulary& names) {
  InputObject object{input};
  if (const auto amount = object.optional("amount")) read_range(*amount);
  const auto step = object.optional("name");
  object.finish();
  const auto name = step ? step->name() : std::nullopt;
  if (!name || *name == "base" || names.stages.find(*name) || names.buffs.find(*name)) return;
  std::vector<std::string_view> known{"base"};
  for (const NameTable* table : {&names.stages, &names.buffs})
    known.insert(known.end(), table->names().begin(), table->names().end());
  input.faults().add_unknown(step->pointer(), "stage or buff", *name, known);
}

void check_field(const Input& value, const EventField& field, const Setup& setup) {
  using enum EventField::Kind;
  if (field.kind == kSource || field.kind == kTarget) {
    check_unit_id(value, setup);
  } else if (field.kind == kUnits) {
    for (const Input& unit : value.items()) check_unit_id(unit, setup);
  } else if (field.kind == kName) {
    if (const auto name = value.name()) check_name(value, *name, field.domain, field.words, setup.rules->vocabulary);
  } else if (field.kind == kNumber) {
    read_range(value);
  } else if (field.kind == kFlag) {
    value.boolean();
  } else if (field.kind == kAmounts) {
    check_duration(value);
  } else if (field.kind == kBreakdown) {
    for (const Input& step : value.items()) check_step(step, setup.rules->vocabulary);
  } else if (field.kind == kViews) {
    for (const Input& view : value.items()) check_view(view, setup);
  } else {
    value.items();
  }
}

ExpectedJson read_event(InputObject& object, const Setup& setup) {
  const Input& input = object.input();
  std::vector<std::string_view> types;
  for (const EventSpec& spec : event_specs()) types.push_back(spec.name);
  const auto type = object.required("type");
  const auto place = type ? type->choice("event", types) : std::nullopt;
  if (!place) return {};
  const EventSpec& spec = event_specs()[*place];
  if (!spec.logged) type->fail("this type of event is never logged");
  for (const EventField& field : spec.fields) {
    if (const auto value = object.optional(field.name)) check_field(*value, field, setup);
  }
  for (const std::string_view key : {"seq", "round", "cause", "depth"}) {
    if (const auto value = object.optional(key)) read_range(*value);
  }
  object.optional("description");
  object.finish();
  ExpectedJson event{input.pointer(), input.json()};
  event.pattern.erase("description");
  event.pattern.drop_nulls();
  return event;
}

ExpectedCount read_count(const Input& input, const Setup& setup) {
  InputObject object{input};
  const auto times = object.required("times");
  ExpectedCount count{read_event(object, setup), times ? read_range(*times) : Range{}};
  if (count.event.pattern.is_object()) count.event.pattern.erase("times");
  return count;
}

ExpectedValue read_value(const Input& entry, const Setup& setup) {
  ExpectedValue value{.pointer = entry.pointer(), .text = entry.key()};
  for (const Entrant& entrant : setup.entrants) value.units.add(entrant.id);
  Symbols symbols = Symbols::extending(setup.symbols);
  Scope scope = Scope{}.without_dice();
  scope.units = &value.units;
  const auto compile = [&](const Json& json) {
    return compile_formula(Input{json, entry.faults(), entry.pointer()}, scope, setup.rules->vocabulary, symbols);
  };
  value.actual = compile(Json::string(entry.key()));
  if (entry.json().is_string()) {
    value.equal_to = compile(entry.json());
  } else if (entry.json().is_boolean()) {
    value.truth = entry.boolean();
  } else {
    value.range = read_range(entry);
  }
  return value;
}

Range read_win_rate(const Input& input) {
  const Range range = read_range(input);
  const auto is_share = [](Fixed bound) { return abs(bound) == Fixed::max() || (bound >= kZero && bound <= kOne); };
  if (!is_share(range.min) || !is_share(range.max)) input.fail("a win rate is from 0 to 1, such as 0.6 for 60%");
  return range;
}

}  // namespace

void check_unit_id(const Input& input, const Setup& setup) {
  const auto id = input.name();
  if (!id || std::ranges::count(setup.entrants, *id, &Entrant::id) > 0 || setup.rules->vocabulary.names_newcomer(*id))
    return;
  std::vector<std::string_view> known;
  known.reserve(setup.entrants.size());
  for (const Entrant& entrant : setup.entrants) known.emplace_back(entrant.id);
  input.faults().add_unknown(input.pointer(), "unit", *id, known);
}

ExpectedJson read_event_pattern(const Input& input, const Setup& setup) {
  InputObject object{input};
  return read_event(object, setup);
}

Expectations read_expectations(const Input& input, const Setup& setup) {
  constexpr auto kOutcomes = std::to_array<std::string_view>({"party", "enemy", "draw"});
  const std::size_t earlier_faults = input.faults().count();
  Expectations expect;
  InputObject object{input};
  if (const auto outcome = object.optional("outcome"); outcome && outcome->choice("outcome", kOutcomes)) {
    expect.result.push_back({outcome->pointer(), Json::object()});
    expect.result.back().pattern.set("outcome", outcome->json());
  }
  if (const auto result = object.optional("result"); result && !result->entries().empty())
    expect.result.push_back({result->pointer(), result->json()});
  if (const auto values = object.optional("values")) {
    for (const Input& entry : values->entries()) expect.values.push_back(read_value(entry, setup));
  }
  if (const auto events = object.optional("events")) {
    for (const Input& event : events->items()) expect.events.push_back(read_event_pattern(event, setup));
  }
  if (const auto counts = object.optional("counts")) {
    for (const Input& count : counts->items()) expect.counts.push_back(read_count(count, setup));
  }
  if (const auto win_rate = object.optional("win_rate")) {
    expect.win_rate = read_win_rate(*win_rate);
    expect.win_rate_pointer = win_rate->pointer();
  }
  object.optional("description");
  object.finish();
  const bool is_empty =
      expect.result.empty() && expect.values.empty() && expect.events.empty() && expect.counts.empty();
  if (is_empty && !expect.win_rate && input.faults().count() == earlier_faults)
    input.fail("expect something: an 'outcome', a 'result', 'values', 'events', 'counts' or a 'win_rate'");
  return expect;
}

}  // namespace riposte::testing
