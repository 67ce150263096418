#pragma once

#include "resolver/json/writer.hpp"
#include "resolver/log/event.hpp"
#include "resolver/read/request_reader.hpp"

namespace riposte {

/// Plays a battle as far as one event, and writes an array of its units as they then stand, each with `layers`: how
/// every attribute comes about. Throws InvalidInput if that is too much work.
void write_units_at(JsonWriter& out, Request request, std::uint64_t seed, Seq seq);

}  // namespace riposte
