#pragma once

#include <string>
#include <vector>

#include "resolver/json/json.hpp"

namespace riposte::test {

/// Two armies of so many units on a square grid with walls.
Json armies(int units, int side);

struct HeavyRequest {
  std::string name;
  Json request;
};

/// Each leans on one part of the engine for as long as the limits let it.
std::vector<HeavyRequest> heavy_requests();

}  // namespace riposte::test
