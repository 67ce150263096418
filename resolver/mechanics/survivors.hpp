#pragma once

#include <span>

#include "resolver/json/writer.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// A unit of the party that is alive at the end, with its level and experience after its rewards.
struct Survivor {
  UnitId unit;
  std::int32_t level;
  Fixed xp;
  Fixed gained;
};

/// Writes an array of the units as they were posted, in the state that the battle has left them in.
void write_survivors(JsonWriter& out, const Battle& battle, std::span<const Survivor> survivors);

}  // namespace riposte
