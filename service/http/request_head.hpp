#pragma once

#include <cstddef>
#include <string>

#include "service/http/message.hpp"

namespace riposte {

/// Splits a request's line and headers. The result's headers point into `head`. Throws a Problem.
HttpRequest parse_head(std::string_view head);

/// The head that httplib is given in the place of the client's: it says only how the body is framed. Shown the other
/// headers, httplib would compress the answer, cut it to a `Range`, parse the body as a form, and run a regex that
/// overflows the stack. Throws a Problem if the body cannot be accepted.
std::string framing_head(const HttpRequest& request, std::size_t body_limit);

/// Whether the client means to send another request on this connection.
bool wants_keep_alive(const HttpRequest& request);

std::string body_too_large(std::size_t body_limit);

}  // namespace riposte
