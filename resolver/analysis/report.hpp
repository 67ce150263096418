#pragma once

#include <span>
#include <string>

#include "resolver/analysis/plan.hpp"

namespace riposte::simulation {

/// The answer to a simulation, as JSON, from the result of each of its trials.
std::string report(const Plan& plan, std::span<const TrialResult> results);

}  // namespace riposte::simulation
