#pragma once

#include <cstddef>
#include <string>

#include "service/http/message.hpp"

namespace riposte {

/// The most that a request's line and headers may take together.
inline constexpr std::size_t kHeadLimit = 32'768;

/// The size of the line and headers that `input` starts with: 0 until they are all there, or are past the limit.
std::size_t head_size(std::string_view input);

/// Parses a request's line and headers. Throws a Problem.
HttpRequest parse_head(std::string_view head);

/// Whether the client means to send another request on this connection.
bool wants_keep_alive(const HttpRequest& request);

/// Whether the client holds its body back until it is asked for it.
bool expects_continue(const HttpRequest& request);

}  // namespace riposte
