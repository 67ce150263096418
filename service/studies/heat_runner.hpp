#pragma once

#include <functional>

#include "resolver/analysis/studies/racer.hpp"

namespace riposte {

struct HeatOptions {
  /// The calling thread is one of them.
  std::size_t threads = 1;
  /// Asked after each battle, on any thread. Once it is true, it must stay so.
  std::function<bool()> should_pause;
  /// Told now and then how many battles of the study have been played, on the calling thread.
  std::function<void(std::int64_t done)> progress;
};

/// Thrown by a player that has paused. The journal has every battle up to some point, so the study can go on from it.
struct StudyPaused {};

/// Plays a study's heats. The journal comes out the same on any number of threads.
study::HeatPlayer heat_player(HeatOptions options);

}  // namespace riposte
