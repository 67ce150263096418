#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/json/json.hpp"
#include "resolver/log/result.hpp"

namespace riposte::test {

using Lines = std::vector<std::string>;

/// A result as a client receives it: the summary and `events`.
std::string battle_text(const Result& result);
Json battle_json(const Result& result);

/// Resolves a request that has its ruleset inline. Throws InvalidInput.
Json play(const Json& request, std::uint64_t seed);

/// The value at a path such as `duration/turns`: a scalar's text, a list or object as JSON, or `-` when it is absent.
std::string text_at(const Json& json, std::string_view path);

/// A number that must be there, and be whole.
std::int64_t whole_at(const Json& json, std::string_view path);

/// An event in a few words, such as "rat loses 10". A type with no wording of its own shows all its fields.
std::string sentence(const Json& event);

}  // namespace riposte::test
