#pragma once

#include "resolver/json/writer.hpp"

namespace riposte {

/// Writes `{"name", "version", "hash"}`. The first two are null for inline rules.
void write_ruleset_reference(JsonWriter& out, std::string_view name, std::int64_t version, std::string_view hash);

}  // namespace riposte
