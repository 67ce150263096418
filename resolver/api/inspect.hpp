#pragma once

#include "resolver/json/writer.hpp"
#include "resolver/log/event.hpp"
#include "resolver/read/request_reader.hpp"

namespace riposte {

/// Plays a battle as far as one event, and writes an array of its units as they then stand, each with `layers`: how
/// every attribute comes about. Throws InvalidInput if that is too much work.
void write_units_at(JsonWriter& out, Request request, std::uint64_t seed, Seq seq);

/// An enemy for a request that is only about its party: one unit, whose id nobody in `party` has.
Json stand_in_for_enemy(const Json& party);

/// Writes the units of the party alone, as its battle starts. The enemy waits on the bench, where it changes nothing.
void write_party_sheets(JsonWriter& out, const Setup& setup, std::uint64_t seed);

}  // namespace riposte
