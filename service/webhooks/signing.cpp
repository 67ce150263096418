#include "service/webhooks/signing.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <array>
#include <stdexcept>

#include "service/base/base64.hpp"

namespace riposte {
namespace {

constexpr std::string_view kSecretPrefix = "whsec_";
constexpr std::size_t kShortestKey = 24;
constexpr std::size_t kLongestKey = 64;

const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

}  // namespace

std::string new_webhook_secret() {
  std::array<unsigned char, 32> key{};
  if (RAND_bytes(key.data(), key.size()) != 1) throw std::runtime_error("no entropy for a secret");
  return std::string{kSecretPrefix} + base64(key);
}

std::optional<std::string> webhook_key(std::string_view secret) {
  if (!secret.starts_with(kSecretPrefix) || secret.size() > 2 * kLongestKey) return std::nullopt;
  auto key = from_base64(secret.substr(kSecretPrefix.size()));
  if (key && (key->size() < kShortestKey || key->size() > kLongestKey)) return std::nullopt;
  return key;
}

std::string webhook_signature(std::string_view key, std::string_view id, std::string_view timestamp,
                              std::string_view body) {
  const std::string content = fmt::format("{}.{}.{}", id, timestamp, body);
  std::array<unsigned char, 32> mac{};
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_of(content), content.size(), mac.data(), nullptr);
  return "v1," + base64(mac);
}

}  // namespace riposte
