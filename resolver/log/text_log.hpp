#pragma once

#include <string>

#include "resolver/log/log.hpp"

namespace riposte {

/// One event as a sentence for people, on one line.
std::string event_text(const Log& log, Seq seq);

/// The log for people from the event `first`, with reactions indented under their causes.
std::string log_text(const Log& log, Seq first = 0);
std::string log_text(const LogPart& part);

}  // namespace riposte
