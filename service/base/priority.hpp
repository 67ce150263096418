#pragma once

#include <functional>

namespace riposte {

/// Calls `work` on a thread that gives way to the rest of the service, as do any that it starts, and waits for it.
/// Its exception comes out here.
void at_low_priority(const std::function<void()>& work);

}  // namespace riposte
