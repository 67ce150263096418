#include "resolver/mechanics/events.hpp"

namespace riposte {

void move_details_to_end(Battle& battle, Event& event) {
  const Slice old = event.details;
  event.details.begin = battle.sink.details.size();
  battle.sink.details.resize(battle.sink.details.size() + old.size());
  event.details.end = battle.sink.details.size();
  std::copy_n(battle.sink.details.begin() + old.begin, old.size(), battle.sink.details.begin() + event.details.begin);
}

[[gnu::noinline]] void warn(Battle& battle, Symbol reason, Symbol pointer) {
  if (battle.dry_run) {
    battle.unlogged_warning = reason;
    return;
  }
  Event& event = begin_event(battle, EventType::kWarning, 0);
  event.names[Event::kWord] = reason;
  event.names[Event::kOtherWord] = pointer;
  publish(battle);
}

}  // namespace riposte
