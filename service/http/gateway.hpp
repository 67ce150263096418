#pragma once

#include <atomic>
#include <chrono>

#include "service/http/guard.hpp"
#include "service/http/router.hpp"

namespace riposte {

/// One request, from its headers to its line in the log.
struct Exchange {
  HttpRequest request;
  /// When its last byte came.
  std::chrono::steady_clock::time_point received_at = std::chrono::steady_clock::now();
  std::size_t head_size = 0;
  std::size_t body_size = 0;
  std::string id;
  Router::Match match;
  std::optional<std::string> allowed_origin;
  /// Whether its key is still to be looked up.
  bool unchecked = false;
  bool waited = false;
  /// Whether its work has proved long.
  bool is_long = false;
};

/// All that happens to a request besides the moving of its bytes. Safe to use from any thread.
class Gateway {
 public:
  Gateway(const Router& router, const Guard& guard);

  /// Looks at the headers, without waiting for anything. Gives the answer if they settle it. Throws a Problem.
  std::optional<Reply> admit(Exchange& exchange);
  /// Runs the route. Throws what it throws.
  Reply respond(Exchange& exchange) const;
  /// Makes it a 304 if the caller has it already, compresses it, adds what every answer carries, and logs and counts
  /// it.
  void complete(Exchange& exchange, Reply& reply, std::string_view peer);

 private:
  const Router& router_;
  const Guard& guard_;
  /// A request's id is this and a serial number, which spares a call for entropy.
  std::string id_prefix_;
  std::atomic<std::uint64_t> serial_ = 0;
};

}  // namespace riposte
