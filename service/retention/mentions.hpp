#pragma once

#include <string_view>

#include "resolver/json/json.hpp"

namespace riposte {

/// Whether `id` stands in `text` as a word: `user:ann` mentions `ann`, but `ann-2` and `anna` are other players.
bool mentions(std::string_view text, std::string_view id);

/// Whether any key, string or number within `value` does.
bool mentions_within(const Json& value, std::string_view id);

}  // namespace riposte
