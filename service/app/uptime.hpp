#pragma once

#include <mutex>
#include <optional>

#include "service/base/clock.hpp"

namespace riposte {

/// When this node last noted that it was serving. See played/downtime.hpp.
struct Uptime {
  struct Mark {
    Time time;
    std::chrono::milliseconds since_boot;
  };

  std::mutex mutex;
  std::optional<Mark> last_mark;
};

}  // namespace riposte
