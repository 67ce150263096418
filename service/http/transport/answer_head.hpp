#pragma once

#include "service/http/message.hpp"

namespace riposte {

/// The status line and the headers that go before the reply's body.
std::string answer_head(const Reply& reply, bool keep_alive);

}  // namespace riposte
