#pragma once

#include <chrono>
#include <cstdint>

// What `riposte serve` asks of the operating system.
namespace riposte {

/// Raises the limit on open files, which is usually 1,024, and gives how many of them clients may have.
std::int64_t most_connections();

/// Call it before any thread starts.
void prepare_for_threads();

/// Returns at SIGINT or SIGTERM. Once `limit` has passed after that, the process exits with 1, whatever it is doing.
void wait_for_stop(std::chrono::seconds limit);

}  // namespace riposte
