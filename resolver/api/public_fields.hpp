#pragma once

#include <vector>

#include "resolver/log/event_types.hpp"

namespace riposte {

/// What a side's view has of a type of event, before it adds what depends on cards and on whose the units are.
struct PublicFields {
  enum class Audience : std::uint8_t { kNobody, kSideOfSource, kBothSides };

  Audience audience = Audience::kNobody;
  std::vector<const EventField*> fields;
};

const PublicFields& public_fields_of(EventType type);

}  // namespace riposte
