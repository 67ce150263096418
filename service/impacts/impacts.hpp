#pragma once

#include "resolver/json/writer.hpp"
#include "service/app/once.hpp"
#include "service/http/paging.hpp"
#include "service/impacts/impact_store.hpp"

namespace riposte {

/// Reads `{"ruleset", "battles", "limit"}` and queues the job. The receipt is its id.
ImpactRow create_impact(App& app, const Json& document, const Once& once);

/// The impact as `create_impact` gave it.
ImpactRow as_created(ImpactRow impact);

/// Throws a Problem with status 404.
ImpactRow load_impact(App& app, std::string_view id);

std::string list_impacts(App& app, const Page& page);

/// It keeps what it has found so far. Throws a Problem with status 409 if it has finished or failed.
ImpactRow cancel_impact(App& app, std::string_view id);

void write_impact(JsonWriter& out, const ImpactRow& impact);

}  // namespace riposte
