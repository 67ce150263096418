#pragma once

#include <cassert>
#include <vector>

#include "resolver/log/log.hpp"
#include "resolver/state/context.hpp"
#include "resolver/state/statistics.hpp"

namespace riposte {

/// Where a battle's events go. The engine reads back only those of the step under way, so between steps the battle's
/// owner may take or drop them.
struct EventSink {
  /// The place in the battle of the first of `events`.
  Seq first = 0;
  std::vector<Event> events;
  std::vector<Detail> details;
  std::vector<UnitView> views;
  /// If not, it gets only those that something in the battle may read.
  bool keeps_all = true;
  /// Null unless it adds up what happens.
  simulation::Statistics* statistics = nullptr;

  const Event& operator[](Seq seq) const {
    assert(keeps_all && seq >= first && seq - first < events.size());
    return events[seq - first];
  }
  EventRef last() const { return EventRef::in_sink(events.size() - 1); }

  /// Drops all, and keeps the memory.
  void restart_at(Seq seq) {
    first = seq;
    events.clear();
    details.clear();
    views.clear();
  }
};

}  // namespace riposte
