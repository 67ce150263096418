#include "resolver/formula/scope.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/json/input.hpp"

namespace riposte {

std::optional<std::string> Scope::lacks(Who who) const {
  if (anywhere) return std::nullopt;
  if (who == Who::kTarget && !target) {
    return fmt::format("'target' has no meaning here: nothing is being applied to a unit{}",
                       event != nullptr && event->has_target() ? "; did you mean 'event.target'?" : "");
  }
  if (who == Who::kCaster && buff_values == nullptr) {
    return "'caster' has no meaning outside a buff; the unit that casts a skill is 'self'";
  }
  if (who == Who::kEventSource || who == Who::kEventTarget) {
    if (event == nullptr) return std::string(kNoEventHere);
    const bool source = who == Who::kEventSource;
    if (!(source ? event->has_source() : event->has_target())) {
      return fmt::format("'event.{0}' has no meaning here: a '{1}' event has no {0}", source ? "source" : "target",
                         event->name);
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> Scope::find_input(const Input& place, std::string_view path) const {
  if (anywhere) return std::nullopt;
  if (inputs == nullptr) {
    place.fail(fmt::format(
        "{} has no meaning here: inputs and what was paid are read in a skill's 'accuracy', 'cooldown' and 'actions', "
        "and reach a projectile only through its 'values'",
        quote(path)));
    return std::nullopt;
  }
  // An `ask` may use a name again.
  for (std::size_t i = inputs->size(); i-- > 0;) {
    if ((*inputs)[i].path != path) continue;
    if (only_numbers && (*inputs)[i].kind != InputKind::kNumber)
      place.fail("a cost can read only inputs that are numbers");
    return i;
  }
  std::vector<std::string_view> known;
  known.reserve(inputs->size());
  for (const InputName& name : *inputs) known.emplace_back(name.path);
  place.faults().add_unknown(place.pointer(), path.starts_with("paid") ? "cost" : "input", path, known);
  return std::nullopt;
}

}  // namespace riposte
