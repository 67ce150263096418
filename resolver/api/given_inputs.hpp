#pragma once

#include "resolver/api/choices.hpp"
#include "resolver/scheduler/asking.hpp"

// Inputs as JSON: what an option offers, and what a command gives.
namespace riposte {

void write_offers(JsonWriter& out, const Battle& battle, const UnitNames& names, std::span<const Offer> offers);

/// Fills in the answer's inputs, or says why the command's can't be taken.
std::optional<Refusal> read_inputs(Battle& battle, const UnitNames& names, const Option& option, const Json& given,
                                   Answer& answer);

}  // namespace riposte
