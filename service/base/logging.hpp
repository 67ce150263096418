#pragma once

#include <string_view>

// The service's log, on standard error. Users' text goes into a message through `quote`.
namespace riposte {

void log_info(std::string_view message);
void log_error(std::string_view message);

}  // namespace riposte
