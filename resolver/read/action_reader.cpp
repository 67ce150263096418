#include "resolver/actions/all.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/rules/link.hpp"

namespace riposte::reader {
namespace {

/// Null when its kind is not known, since its other keys then can't be judged.
std::unique_ptr<const Action> read_action(const Reading& reading, const Input& input) {
  FieldReader field{reading, input};
  const auto name = field.object().required("action");
  if (!name || !name->choice("action", actions::All::kNames)) return nullptr;
  std::unique_ptr<Action> result;
  actions::All::for_each([&]<class Kind>(std::type_identity<Kind>) {
    if (Kind::kName != name->json().text()) return;
    auto action = std::make_unique<Kind>();
    action->describe(field);
    result = std::move(action);
  });
  field.object().finish();
  result->pointer = field.pointer();
  const auto is_one = [](const Formula& formula) { return formula.is_constant() && formula.constant == kOne; };
  result->is_plain = is_one(result->hits) && is_one(result->condition) && result->tags.empty();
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

}  // namespace riposte::reader
