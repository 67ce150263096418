#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace riposte {

class Sha256 {
 public:
  Sha256();

  Sha256& add(std::string_view bytes);
  /// Of all that was added so far, as 64 lowercase hex digits. More can be added afterwards.
  std::string hex() const;

 private:
  struct Free {
    void operator()(evp_md_ctx_st* context) const;
  };
  using Context = std::unique_ptr<evp_md_ctx_st, Free>;

  Context context_;
};

inline std::string sha256_hex(std::string_view bytes) { return Sha256{}.add(bytes).hex(); }

}  // namespace riposte
