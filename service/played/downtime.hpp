#pragma once

#include "service/app/app.hpp"

namespace riposte {

/// Time in which no node served is not the player's. While battles are open, each node writes down every second that it
/// is serving. One that has just started, or could not write for a while, first moves the deadlines by the gap.
/// Call it several times a second, and before any battle is timed out. Throws StoreUnavailable.
void note_uptime(App& app);

}  // namespace riposte
