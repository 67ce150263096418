#pragma once

#include "service/app/app.hpp"

namespace riposte {

/// The metrics in Prometheus's text format. It answers even when the database does not.
std::string metrics_text(App& app);

/// Throws unless the database can be read, and took the last write.
void require_ready(App& app);

/// While writes fail, tries one each second: a service that is not ready may be sent none.
void start_write_probe(App& app);

}  // namespace riposte
