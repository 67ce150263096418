#pragma once

#include <stdexcept>
#include <string>

namespace riposte {

/// A refusal, under the HTTP status that names its kind. Faults in a document are InvalidInput instead.
class Problem : public std::runtime_error {
 public:
  enum Status {
    kBadRequest = 400,
    kNotFound = 404,
    kConflict = 409,
    kGone = 410,
    kPreconditionFailed = 412,
    kTooLarge = 413,
    kUnsupportedEncoding = 415,
    kTooManyRequests = 429,
    kHeadersTooLarge = 431,
    kUnavailable = 503,
  };

  /// `detail` goes to the caller, so users' text goes into it through `quote`.
  Problem(Status status, const std::string& detail) : runtime_error(detail), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

}  // namespace riposte
