#include <fmt/format.h>

#include "resolver/actions/all.hpp"
#include "resolver/core/text.hpp"
#include "resolver/formula/arguments.hpp"
#include "resolver/read/expansion.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/rules/link.hpp"

namespace riposte::reader {
namespace {

std::vector<std::string_view> parameters_of(const Input& list) {
  std::vector<std::string_view> names;
  if (const Json* parameters = list.json().find("parameters")) {
    for (const Json& name : parameters->children()) {
      if (names.size() < limits::kParameters) names.emplace_back(name.text());
    }
  }
  return names;
}

/// Null when the list can't be written out.
const Input* list_of(const Reading& reading, const Input& run, Arguments& arguments) {
  const auto link = run.find("list");
  const auto name = link ? link->name() : std::nullopt;
  if (!name || !look_up(reading, *link, *name, "action list", reading.rules.vocabulary.action_lists)) return nullptr;
  const Expansion::List& list = *reading.expansion->find_list(*name);
  if (list.faulty) return nullptr;
  const std::size_t earlier_faults = run.faults().count();
  const auto given = run.find("arguments");
  const std::vector<std::string_view> parameters = parameters_of(list.input);
  for (const Input& argument : given ? given->entries() : std::vector<Input>{}) {
    if (std::ranges::count(parameters, argument.key()) == 0)
      run.faults().add_unknown(argument.pointer(), "parameter", argument.key(), parameters);
    if (argument.json().is_array() || argument.json().is_object()) argument.fail_type("a formula or an id");
    arguments.given.emplace(argument.key(), argument);
  }
  for (const std::string_view parameter : parameters) {
    if (!arguments.given.contains(parameter))
      run.faults().add(run.pointer() + "/arguments",
                       fmt::format("{} needs the argument {}", quote(*name), quote(parameter)));
  }
  return run.faults().count() > earlier_faults || reading.scope.anywhere ? nullptr : &list.input;
}

void write_out(const Reading& reading, const Input& input, actions::Run& run) {
  Scope scope = reading.scope;
  Arguments arguments{.outer = scope.arguments, .outer_lets = scope.lets, .outer_flights = scope.flights};
  const Input* list = list_of(reading, input, arguments);
  const auto actions = list != nullptr ? list->find("actions") : std::nullopt;
  if (!actions) return;
  // The values around it keep their places, but only its arguments can name them.
  const std::vector<std::string_view> unnamed(scope.lets != nullptr ? scope.lets->size() : 0);
  scope.lets = &unnamed;
  scope.arguments = &arguments;
  scope.damage_needs_to &= !input.has("to");
  // The list was sound on its own, so a fault within it comes from this use.
  const auto blame_use = [&](Fault& fault) {
    if (!fault.pointer.starts_with(actions->pointer())) return;
    // Of several lists within each other, the innermost is named.
    if (!fault.detail.starts_with("in /"))
      fault.detail = fmt::format("in {}: {}", printable(fault.pointer.substr(reading.prefix)), fault.detail);
    fault.pointer = input.pointer();
  };
  const auto read_actions = [&] { read(reading.in(scope), *actions, run.actions); };
  input.faults().reword([&] { scope.ledger->warnings.reword(read_actions, blame_use); }, blame_use);
}

void note_finding(Action& action) {
  const auto is_one = [](const Formula& formula) { return formula.is_constant() && formula.constant == kOne; };
  action.is_choosy = !is_one(action.condition) || action.reach == Action::Reach::kEachDead;
  if (!is_one(action.hits) || !action.tags.empty()) return;
  if (action.reach == Action::Reach::kOnce) {
    action.finding = Action::Finding::kNamed;
  } else if (action.to.kind == Selector::Kind::kUnit) {
    action.finding = Action::Finding::kNamed;
    action.who = action.to.who;
  } else if (action.to.kind == Selector::Kind::kDefault) {
    action.finding = Action::Finding::kDefault;
  }
}

void find_push(Action& action) {
  const Effects effects = action.effects();
  action.push_cells = effects.pushes;
  action.pushes_itself = effects.pushes != nullptr;
  for (const ActionList* nested : effects.nested) {
    for (const auto& inner : *nested) {
      if (action.push_cells == nullptr && inner->to.kind == Selector::Kind::kDefault)
        action.push_cells = inner->push_cells;
    }
  }
}

/// Null when its kind is not known, since its other keys then can't be judged.
std::unique_ptr<const Action> read_action(const Reading& reading, const Input& input) {
  FieldReader field{reading, input};
  const auto name = field.object().required("action");
  if (!name || !name->choice("action", actions::All::kNames)) return nullptr;
  std::unique_ptr<Action> result;
  actions::All::for_each([&]<class Kind>(std::type_identity<Kind>) {
    if (Kind::kName != name->json().text()) return;
    auto action = std::make_unique<Kind>();
    action->kind_place = actions::All::kPlace<Kind>;
    action->describe(field);
    if constexpr (std::is_same_v<Kind, actions::Run>) write_out(reading, input, *action);
    result = std::move(action);
  });
  field.finish();
  result->pointer = field.pointer();
  note_finding(*result);
  find_push(*result);
  return result;
}

}  // namespace

void read(const Reading& reading, const Input& input, ActionList& value) {
  Scope scope = reading.scope.with_target(false);
  ++scope.depth;
  for (const Input& item : input.items()) {
    if (scope.depth > limits::kActionDepth) return item.fail(too_deep_actions());
    if (auto action = read_action(reading.in(scope), item)) value.push_back(std::move(action));
  }
}

void read(const Reading& reading, const Input& input, NamedActions& value) {
  const std::size_t earlier_faults = input.faults().count();
  Arguments unknown;
  for (const std::string_view name : parameters_of(input)) {
    const Input parameters = *input.find("parameters");
    check_own_word(parameters, name);
    if (!unknown.given.emplace(name, std::nullopt).second)
      parameters.fail(fmt::format("two parameters are named {}", quote(name)));
  }
  Scope scope = reading.scope;
  scope.anywhere = true;
  scope.arguments = &unknown;
  read_object(reading.in(scope), input, value);
  if (value.parameters.size() > limits::kParameters)
    input.find("parameters")->fail(fmt::format("too many: the limit is {} parameters", limits::kParameters));
  reading.expansion->find_list(input.key())->faulty |= input.faults().count() > earlier_faults;
}

}  // namespace riposte::reader
