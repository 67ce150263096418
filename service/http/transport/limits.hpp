#pragma once

#include <cstdint>

namespace riposte {

/// What the operator allows clients. docs/backend/http.md explains each.
struct HttpLimits {
  /// Requests under way at once. A write holds its place until the commit, so this also bounds a group commit.
  std::int64_t threads = 64;
  /// How many of those may be long work.
  std::int64_t long_requests = 2;
  std::int64_t queue = 1'024;
  std::int64_t queue_seconds = 10;
  std::int64_t body_bytes = 8 << 20;
  std::int64_t json_values = 500'000;
  std::int64_t connections = 10'000;
  std::int64_t buffer_mib = 32;
  /// For a request to arrive, and for the reader of an answer to lag behind the least rate.
  std::int64_t transfer_seconds = 30;
  /// It outlasts the 60 s for which proxies keep connections.
  std::int64_t idle_seconds = 75;

  std::int64_t buffer_bytes() const { return buffer_mib << 20; }
};

}  // namespace riposte
