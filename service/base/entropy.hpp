#pragma once

#include <cstdint>
#include <string>

#include "service/base/clock.hpp"

namespace riposte {

/// A battle's seed, 0 to 2^53 - 1, that nobody can predict.
std::uint64_t random_seed();

/// A number above 0 that tells one record from another that takes its place.
std::int64_t random_nonce();

/// 192 bits that nobody can predict, as 48 hex digits.
std::string random_secret();

/// A ULID: 26 characters that sort by time, so that an index on them grows at its end.
std::string new_id(Time now);

}  // namespace riposte
