#pragma once

#include "service/http/transport/client.hpp"
#include "service/http/transport/connections.hpp"

namespace riposte {

/// A client, and what Connections knows of it. Its mutex guards the rest.
struct Connections::Slot {
  Slot(std::uint64_t number, int descriptor, std::string peer, Gateway& gateway, const HttpLimits& limits)
      : id(number), client(descriptor, std::move(peer), gateway, limits) {}

  const std::uint64_t id;
  std::mutex mutex;
  HttpClient client;
  /// While it is ready.
  Lane* lane = nullptr;
  Lane::Ticket ticket;
  /// Its part of the bytes that are buffered.
  std::int64_t weight = 0;
};

inline constexpr std::string_view kOverloaded = "the service is overloaded, and did not run this request";

}  // namespace riposte
