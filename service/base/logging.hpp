#pragma once

#include <string_view>

// The service's log: a JSON object a line, on standard error. Users' text goes into a message through `quote`.
// A line is written a moment later, with its neighbours, and is dropped if the log's reader has fallen far behind.
namespace riposte {

void log_info(std::string_view message);
void log_error(std::string_view message);

/// Logs the members of a JSON object.
void log_record(std::string_view json_object, bool is_error);

}  // namespace riposte
