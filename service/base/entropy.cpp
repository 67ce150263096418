#include "service/base/entropy.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "resolver/core/dice.hpp"
#include "resolver/core/limits.hpp"
#include "service/base/encoding.hpp"

namespace riposte {
namespace {

template <typename Bits>
Bits random_bits() {
  Bits bits{};
  if (getentropy(&bits, sizeof bits) != 0) throw std::system_error(errno, std::generic_category(), "getentropy");
  return bits;
}

}  // namespace

std::uint64_t random_seed() { return random_bits<std::uint64_t>() & limits::kSafeInteger; }

std::int64_t random_nonce() {
  // It is no secret, so it spares the call for entropy.
  thread_local auto state = random_bits<std::uint64_t>();
  return static_cast<std::int64_t>(split_mix(state) >> 17U) + 1;
}

std::string random_secret() {
  const auto bytes = random_bits<std::array<char, 24>>();
  return to_hex({bytes.data(), bytes.size()});
}

std::string new_id(Time now) {
  constexpr std::string_view kDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  const auto milliseconds = static_cast<std::uint64_t>(now.time_since_epoch().count());
  std::string id;
  for (int shift = 45; shift >= 0; shift -= 5) id += kDigits[(milliseconds >> shift) % kDigits.size()];
  for (const std::uint8_t byte : random_bits<std::array<std::uint8_t, 16>>()) id += kDigits[byte % kDigits.size()];
  return id;
}

}  // namespace riposte
