#pragma once

#include <string>

#include "service/http/message.hpp"

namespace riposte {

/// The bytes that answer a request, which is empty if it could not be read.
std::string write_answer(const HttpRequest& request, Reply reply, bool keep_alive);

}  // namespace riposte
