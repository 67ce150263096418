#pragma once

#include <cstddef>
#include <functional>

namespace riposte {

/// The cores that this process may use.
std::size_t core_count();

/// Calls `work` on a thread that gives way to the rest of the service, as do any that it starts, and waits for it.
/// Its exception comes out here.
void at_low_priority(const std::function<void()>& work);

}  // namespace riposte
