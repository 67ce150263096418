#pragma once

#include <string>

#include "service/http/message.hpp"

namespace riposte {

/// The status line and the headers of an answer. What follows them is the reply's body, unless the request was a HEAD.
std::string answer_head(const Reply& reply, bool keep_alive, bool is_chunked);

/// A part of a chunked body. An empty part stays empty, since an empty chunk would end the body.
std::string as_chunk(std::string part);

inline constexpr std::string_view kLastChunk = "0\r\n\r\n";

}  // namespace riposte
