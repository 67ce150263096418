#pragma once

#include <functional>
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

/// A result as compact bytes that need no ruleset to read. One that was decoded keeps its format.
std::string encode_result(const Result& result);

/// Whether a result gives exactly these bytes, when it is written in their format. Throws DamagedBlob.
bool is_stored_as(const Result& result, std::string_view bytes);

/// Clears the fields that types of event gained after this format, so that the log compares with one stored in it.
void clear_fields_after(int format, Log& log);

/// How many of a result's bytes, from the first, are text that a compressor can shrink. The rest are already dense.
std::size_t compressible_size(std::string_view bytes);

/// Throws DamagedBlob.
Result decode_result(std::string_view bytes);

/// The same without the events, which is quicker.
Result decode_summary(std::string_view bytes);

/// Gives the next part at each call, and nothing after the last. Throws DamagedBlob.
using LogParts = std::function<std::optional<LogPart>()>;

/// The events alone, without ever holding all of them.
LogParts decode_in_parts(std::string bytes);

}  // namespace riposte
