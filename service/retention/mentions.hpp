#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace riposte {

/// Whether `id` stands in `text` as a word: `user:ann` mentions `ann`, but `ann-2` and `anna` are other players.
bool mentions(std::string_view text, std::string_view id);

/// How the id is spelt inside a JSON string.
std::string as_in_json(std::string_view id);

/// Shows `visit` every id that `text` mentions.
void each_mention(std::string_view text, const std::function<void(std::string_view)>& visit);

}  // namespace riposte
