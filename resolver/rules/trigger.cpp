#include "resolver/rules/trigger.hpp"

namespace riposte {

std::vector<NamedMoment> moments_of(Phase phase) {
  std::vector<NamedMoment> moments;
  for (const EventSpec& spec : event_specs()) {
    const bool fits = phase == Phase::kBefore ? kInterceptable.contains(spec.type) : spec.hearable;
    if (fits) moments.push_back({spec.name, {phase, spec}});
  }
  if (phase == Phase::kOn) {
    moments.push_back({"applied", {Phase::kOwnBuff, spec_of(EventType::kBuffAdded)}});
    moments.push_back({"removed", {Phase::kOwnBuff, spec_of(EventType::kBuffRemoved)}});
  }
  return moments;
}

}  // namespace riposte
