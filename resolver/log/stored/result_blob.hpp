#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "resolver/log/result.hpp"

namespace riposte {

/// Bytes that are not a result that this release can read.
class DamagedBlob : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// A result as compact, versioned bytes that need no ruleset to read.
std::string encode_result(const Result& result);

/// How many of those bytes, from the first, are text that a compressor can shrink. The rest are already dense.
std::size_t compressible_size(std::string_view bytes);

/// Throws DamagedBlob.
Result decode_result(std::string_view bytes);

/// The same without the events, which is quicker.
Result decode_summary(std::string_view bytes);

}  // namespace riposte
