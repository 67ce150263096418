#pragma once

#include <cassert>
#include <vector>

#include "resolver/log/event_types.hpp"
#include "resolver/log/log.hpp"

namespace riposte {

/// Where a battle's events go. The engine reads back only those of the step under way, so between steps the battle's
/// owner may take or drop them.
struct EventSink {
  /// The place in the battle of the first of `events`.
  Seq first = 0;
  std::vector<Event> events;
  std::vector<Detail> details;
  std::vector<UnitView> views;
  /// The types that it wants only when a trigger listens for them.
  EventMask unwanted;

  const Event& operator[](Seq seq) const {
    assert(seq >= first && seq - first < events.size());
    return events[seq - first];
  }

  /// Drops all, and keeps the memory.
  void restart_at(Seq seq) {
    first = seq;
    events.clear();
    details.clear();
    views.clear();
  }
};

}  // namespace riposte
