#pragma once

#include <string_view>

namespace riposte {

/// The release, such as `1.2.0`.
std::string_view version();

}  // namespace riposte
