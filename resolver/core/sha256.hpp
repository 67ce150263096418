#pragma once

#include <string>
#include <string_view>

namespace riposte {

/// SHA-256 as 64 lowercase hex digits.
std::string sha256_hex(std::string_view bytes);

}  // namespace riposte
