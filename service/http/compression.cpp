#include "service/http/compression.hpp"

#include <zlib.h>

#include <array>
#include <memory>
#include <new>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

constexpr std::size_t kLeastCompressed = 1'024;

class Gzip {
 public:
  /// What zlib's documentation gives for these settings.
  static constexpr std::size_t kBytes = 268 << 10;

  Gzip() {
    constexpr int kGzipWindow = 15 + 16;
    constexpr int kMemoryLevel = 8;
    if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc{};
  }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { deflateEnd(&stream_); }

  std::string add(std::string text, bool is_last) {
    stream_.next_in = reinterpret_cast<Bytef*>(text.data());
    stream_.avail_in = static_cast<uInt>(text.size());
    std::string packed;
    std::array<char, 16'384> buffer;
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream_.avail_out = buffer.size();
      deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH);
      packed.append(buffer.data(), buffer.size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
    return packed;
  }

 private:
  z_stream stream_{};
};

bool accepts_gzip(const HttpRequest& request) {
  const std::string accepted = request.header("Accept-Encoding").value_or("");
  return std::ranges::any_of(split(accepted, ','), [](std::string_view coding) {
    const std::size_t weight = coding.find(';');
    const bool is_refused =
        weight != std::string_view::npos && coding.find_first_of("123456789", weight) == std::string_view::npos;
    return equal_ignoring_case(trimmed(coding.substr(0, weight)), "gzip") && !is_refused;
  });
}

}  // namespace

void compress_if_accepted(const HttpRequest& request, Reply& reply) {
  if (!reply.more && reply.body.size() < kLeastCompressed) return;
  reply.headers.emplace_back("Vary", "Accept-Encoding");
  if (!accepts_gzip(request)) return;
  reply.headers.emplace_back("Content-Encoding", "gzip");
  auto gzip = std::make_shared<Gzip>();
  reply.body = gzip->add(std::move(reply.body), !reply.more);
  if (!reply.more) return;
  reply.more.held_bytes += Gzip::kBytes;
  reply.more.next = [gzip, next = std::move(reply.more.next)]() mutable -> std::optional<std::string> {
    if (!gzip) return std::nullopt;
    std::optional<std::string> part = next();
    return part ? gzip->add(std::move(*part), false) : std::exchange(gzip, nullptr)->add("", true);
  };
}

}  // namespace riposte
