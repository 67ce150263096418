#pragma once

#include "service/http/message.hpp"

namespace riposte {

/// Compresses a body of a kilobyte or more with gzip, for a caller that accepts that.
void compress_if_accepted(const HttpRequest& request, Reply& reply);

}  // namespace riposte
