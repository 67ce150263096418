#pragma once

#include <span>
#include <string>

#include "resolver/analysis/plan.hpp"

namespace riposte::simulation {

/// The answer to a simulation, as JSON, from the result of each of its trials.
std::string report(const Plan& plan, std::span<const TrialResult> results);

/// Writes `{"name", "version", "hash"}`. The first two are null for inline rules.
void write_ruleset_reference(JsonWriter& out, std::string_view name, std::int64_t version, std::string_view hash);

}  // namespace riposte::simulation
