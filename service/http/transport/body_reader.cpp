#include "service/http/transport/body_reader.hpp"

#include <fmt/format.h>

#include <charconv>

#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/http/transport/request_head.hpp"

namespace riposte {
namespace {

constexpr std::size_t kLongestChunkLine = 4'096;

[[noreturn]] void refuse_size(std::size_t limit) {
  throw Problem(Problem::kTooLarge, fmt::format("the body is too large: the limit is {} bytes (--max-body)", limit));
}

[[noreturn]] void refuse_chunks() { throw Problem(Problem::kBadRequest, "the body is badly chunked"); }

}  // namespace

BodyReader::BodyReader(const HttpRequest& request, std::size_t limit) : limit_(limit) {
  if (!equal_ignoring_case(request.header("Content-Encoding").value_or("identity"), "identity")) {
    throw Problem(Problem::kUnsupportedEncoding, "a compressed body is not accepted; send it without Content-Encoding");
  }
  const auto length = request.header("Content-Length");
  if (const auto transfer = request.header("Transfer-Encoding")) {
    if (length || !equal_ignoring_case(*transfer, "chunked")) {
      throw Problem(Problem::kBadRequest, "Transfer-Encoding can only be chunked, and cannot go with Content-Length");
    }
    chunked_ = true;
    next_ = Part::kChunkSize;
    return;
  }
  const std::int64_t size = parse_integer(length.value_or("0")).value_or(-1);
  if (size < 0) throw Problem(Problem::kBadRequest, "Content-Length must be one whole number");
  left_ = size;
  if (left_ > limit) refuse_size(limit);
  if (left_ > 0) next_ = Part::kData;
}

std::size_t BodyReader::read(std::string_view input, std::string& body) {
  std::size_t used = 0;
  while (!done() && used < input.size()) {
    if (next_ == Part::kData) {
      const std::string_view data = input.substr(used, left_);
      body.append(data);
      used += data.size();
      left_ -= data.size();
      if (left_ == 0) next_ = chunked_ ? Part::kDataEnd : Part::kNothing;
      continue;
    }
    const std::string_view ahead = input.substr(used, kLongestChunkLine);
    const std::size_t end = ahead.find('\n');
    if (end == std::string_view::npos && ahead.size() < kLongestChunkLine) break;
    // A proxy that ended this line elsewhere would disagree about where the next request starts.
    if (end == std::string_view::npos || end == 0 || ahead.find('\r') != end - 1) refuse_chunks();
    read_line(ahead.substr(0, end - 1), body.size());
    used += end + 1;
  }
  return used;
}

void BodyReader::read_line(std::string_view line, std::size_t body_size) {
  if (next_ == Part::kDataEnd) {
    if (!line.empty()) refuse_chunks();
    next_ = Part::kChunkSize;
  } else if (next_ == Part::kTrailer) {
    trailer_size_ += line.size();
    if (trailer_size_ > kHeadLimit) refuse_chunks();
    if (line.empty()) next_ = Part::kNothing;
  } else {
    const std::string_view digits = trimmed(line.substr(0, line.find(';')));
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), left_, 16);
    if (error != std::errc{} || end != digits.end()) refuse_chunks();
    if (left_ > limit_ - body_size) refuse_size(limit_);
    next_ = left_ == 0 ? Part::kTrailer : Part::kData;
  }
}

}  // namespace riposte
