#pragma once

#include "resolver/analysis/trial.hpp"

// Each of these writes members into the open object.
namespace riposte::simulation {

/// `runs`, `outcomes`, `win_rate`, `rounds` and `examples`.
void write_outcomes(JsonWriter& out, const Totals& totals, std::uint64_t seed);

/// `units` and `skills`, as means over the runs.
void write_contributions(JsonWriter& out, const Totals& totals, const Setup& setup);

}  // namespace riposte::simulation
