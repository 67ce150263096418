#include "service/base/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <vector>

namespace riposte {

std::string base64(std::span<const unsigned char> bytes) {
  std::vector<unsigned char> text(bytes.size() * 2 + 5);
  return {text.data(), text.data() + EVP_EncodeBlock(text.data(), bytes.data(), static_cast<int>(bytes.size()))};
}

std::optional<std::string> from_base64(std::string_view text) {
  if (text.empty()) return "";
  std::vector<unsigned char> bytes(text.size());
  // OpenSSL counts the padding as bytes.
  const auto padding = static_cast<int>(text.size() - (text.find_last_not_of('=') + 1));
  const auto* characters = reinterpret_cast<const unsigned char*>(text.data());
  bytes.resize(std::max(EVP_DecodeBlock(bytes.data(), characters, static_cast<int>(text.size())) - padding, 0));
  if (base64(bytes) != text) return std::nullopt;
  return std::string{bytes.begin(), bytes.end()};
}

}  // namespace riposte
