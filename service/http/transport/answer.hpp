#pragma once

#include <string>

#include "service/http/message.hpp"

namespace riposte {

/// The status line and the headers of an answer. What follows them is the reply's body, unless the request was a HEAD.
std::string answer_head(const Reply& reply, bool keep_alive);

}  // namespace riposte
