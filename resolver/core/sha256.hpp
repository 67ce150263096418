#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace riposte {

/// The library links sha256.cpp, which needs nothing, and the service the faster sha256_openssl.cpp.
class Sha256 {
 public:
  Sha256();
  ~Sha256();

  Sha256& add(std::string_view bytes);
  /// Of all that was added so far, as 64 lowercase hex digits. More can be added afterwards.
  std::string hex() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline std::string sha256_hex(std::string_view bytes) { return Sha256{}.add(bytes).hex(); }

}  // namespace riposte
