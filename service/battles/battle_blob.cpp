#include "service/battles/battle_blob.hpp"

#include <zstd.h>

#include <memory>

#include "resolver/log/stored/result_blob.hpp"

namespace riposte {
namespace {

constexpr int kLevel = 1;
/// Far past any battle. It keeps a damaged header from asking for all the memory.
constexpr std::size_t kLargestContent = std::size_t{1} << 30U;

}  // namespace

std::string pack_battle(const BattleContent& content) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);

  // JSON text never holds a NUL.
  const std::string plain = content.input + '\0' + content.result;
  std::string blob(ZSTD_compressBound(plain.size()), '\0');
  ZSTD_CCtx_setPledgedSrcSize(context.get(), plain.size());
  ZSTD_outBuffer out{blob.data(), blob.size(), 0};
  ZSTD_inBuffer in{plain.data(), 0, 0};
  const auto compress_until = [&](std::size_t end, ZSTD_EndDirective directive) {
    in.size = end;
    const std::size_t left = ZSTD_compressStream2(context.get(), &out, &in, directive);
    if (left != 0) throw std::runtime_error(std::string("can't compress a battle: ") + ZSTD_getErrorName(left));
  };
  // The text gets a block of its own, since the dense bytes after it would spoil its Huffman table.
  compress_until(content.input.size() + 1 + compressible_size(content.result), ZSTD_e_flush);
  compress_until(plain.size(), ZSTD_e_end);
  blob.resize(out.pos);
  return blob;
}

BattleContent unpack_battle(std::string_view blob) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
  const auto expected = ZSTD_getFrameContentSize(blob.data(), blob.size());
  if (expected > kLargestContent) throw DamagedBlob("it is not a zstd frame");

  std::string plain(expected, '\0');
  const std::size_t size = ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), blob.data(), blob.size());
  if (ZSTD_isError(size) != 0) throw DamagedBlob(ZSTD_getErrorName(size));
  const std::size_t divide = plain.find('\0');
  if (divide == std::string::npos) throw DamagedBlob("it has no result");
  return {.input = plain.substr(0, divide), .result = plain.substr(divide + 1)};
}

}  // namespace riposte
