#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "service/http/message.hpp"

namespace riposte {

/// Reads a body from whatever pieces it comes in. httplib's reader would hold a thread until the last, and
/// older ones take `0x2` for a chunk's size and refuse trailers.
class BodyReader {
 public:
  BodyReader() = default;
  /// Throws a Problem if the headers announce a body that cannot be accepted.
  BodyReader(const HttpRequest& request, std::size_t limit);

  /// Adds to `body` what `input` has of it, and gives the number of bytes used. Throws a Problem.
  std::size_t read(std::string_view input, std::string& body);
  bool done() const { return next_ == Part::kNothing; }
  /// Whether the body is known to be no larger than this.
  bool is_within(std::size_t size) const { return !chunked_ && left_ <= size; }

 private:
  enum class Part : std::uint8_t { kData, kDataEnd, kChunkSize, kTrailer, kNothing };

  void read_line(std::string_view line, std::size_t body_size);

  Part next_ = Part::kNothing;
  bool chunked_ = false;
  /// Of the body, or of its chunk.
  std::size_t left_ = 0;
  std::size_t limit_ = 0;
  std::size_t trailer_size_ = 0;
};

}  // namespace riposte
