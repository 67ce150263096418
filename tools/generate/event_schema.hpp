#pragma once

#include <string>

#include "resolver/json/json.hpp"

namespace riposte::generate {

/// The JSON Schema of events and of the units that they show.
Json event_schema();

/// The same as types for the console, with each event's sentence.
std::string console_events_text();

}  // namespace riposte::generate
