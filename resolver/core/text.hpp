#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace riposte {

/// The number of code points in UTF-8 text.
std::size_t character_count(std::string_view text);

/// A user's text with its control characters escaped, so that it can't break a line or drive a terminal.
std::string printable(std::string_view text);

/// The same in single quotes and shortened, for a message.
std::string quote(std::string_view text);

/// The bytes of the name that `text` starts with: letters of any script, digits and `_`, with no digit first.
std::size_t identifier_length(std::string_view text);

/// Whether a formula can read this name.
inline bool is_identifier(std::string_view name) { return !name.empty() && identifier_length(name) == name.size(); }

/// The known name that `name` is most likely a misspelling of.
std::optional<std::string_view> likely_name(std::string_view name, std::span<const std::string_view> known);

/// "unknown KIND 'name'", followed by the likely name or, when there are few, the known ones.
std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string_view> known);

}  // namespace riposte
