#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace riposte {

std::string base64(std::span<const unsigned char> bytes);

/// Gives nothing unless the text is standard base64, with its padding.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace riposte
