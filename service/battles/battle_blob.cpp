#include "service/battles/battle_blob.hpp"

#include <zstd.h>

#include <memory>

#include "resolver/log/stored/result_blob.hpp"

namespace riposte {
namespace {

/// Far past any battle. It keeps a damaged header from asking for all the memory.
constexpr std::size_t kLargestContent = std::size_t{1} << 30U;

void append_frame(std::string& blob, std::string_view plain, int level) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t start = blob.size();
  blob.resize(start + ZSTD_compressBound(plain.size()));
  const std::size_t size = ZSTD_compress2(context.get(), &blob[start], blob.size() - start, plain.data(), plain.size());
  if (ZSTD_isError(size) != 0)
    throw std::runtime_error(std::string("can't compress a battle: ") + ZSTD_getErrorName(size));
  blob.resize(start + size);
}

}  // namespace

std::string pack_battle(const BattleContent& content) {
  const std::string_view result = content.result;
  const std::size_t text_size = compressible_size(result);
  std::string blob;
  // JSON text never holds a NUL.
  append_frame(blob, (content.input + '\0').append(result.substr(0, text_size)), 1);
  // Below 0, zstd looks only for long repeats. A Huffman table for these dense bytes would double its time.
  append_frame(blob, result.substr(text_size), -8);
  return blob;
}

BattleContent unpack_battle(std::string_view blob) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::string plain;
  while (!blob.empty()) {
    // An error is a huge size, and comes again from the calls below.
    const std::string_view frame = blob.substr(0, ZSTD_findFrameCompressedSize(blob.data(), blob.size()));
    const auto expected = ZSTD_getFrameContentSize(frame.data(), frame.size());
    const std::size_t start = plain.size();
    if (expected > kLargestContent - start) throw DamagedBlob("it is not a zstd frame");
    plain.resize(start + expected);
    const std::size_t size = ZSTD_decompressDCtx(context.get(), &plain[start], expected, frame.data(), frame.size());
    if (ZSTD_isError(size) != 0) throw DamagedBlob(ZSTD_getErrorName(size));
    blob.remove_prefix(frame.size());
  }
  const std::size_t divide = plain.find('\0');
  if (divide == std::string::npos) throw DamagedBlob("it has no result");
  return {.input = plain.substr(0, divide), .result = plain.substr(divide + 1)};
}

}  // namespace riposte
