#include "service/base/signing.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

namespace riposte {
namespace {

constexpr std::string_view kSecretPrefix = "whsec_";
constexpr std::size_t kShortestKey = 24;
constexpr std::size_t kLongestKey = 64;

const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

std::string base64(std::span<const unsigned char> bytes) {
  std::vector<unsigned char> text(bytes.size() * 2 + 5);
  return {text.data(), text.data() + EVP_EncodeBlock(text.data(), bytes.data(), static_cast<int>(bytes.size()))};
}

}  // namespace

std::string new_webhook_secret() {
  std::array<unsigned char, 32> key{};
  if (RAND_bytes(key.data(), key.size()) != 1) throw std::runtime_error("no entropy for a secret");
  return std::string{kSecretPrefix} + base64(key);
}

std::optional<std::string> webhook_key(std::string_view secret) {
  if (!secret.starts_with(kSecretPrefix) || secret.size() > 2 * kLongestKey) return std::nullopt;
  const std::string_view text = secret.substr(kSecretPrefix.size());
  std::vector<unsigned char> key(text.size());
  // OpenSSL counts the padding as bytes.
  const auto padding = static_cast<int>(text.size() - (text.find_last_not_of('=') + 1));
  const int size = EVP_DecodeBlock(key.data(), bytes_of(text), static_cast<int>(text.size())) - padding;
  key.resize(std::max(size, 0));
  if (key.size() < kShortestKey || key.size() > kLongestKey || base64(key) != text) return std::nullopt;
  return std::string{key.begin(), key.end()};
}

std::string webhook_signature(std::string_view key, std::string_view id, std::string_view timestamp,
                              std::string_view body) {
  const std::string content = fmt::format("{}.{}.{}", id, timestamp, body);
  std::array<unsigned char, 32> mac{};
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_of(content), content.size(), mac.data(), nullptr);
  return "v1," + base64(mac);
}

}  // namespace riposte
