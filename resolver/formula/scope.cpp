#include "resolver/formula/scope.hpp"

#include <fmt/format.h>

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

}  // namespace riposte
