#include "resolver/mechanics/events.hpp"

namespace riposte {

void move_details_to_end(Battle& battle, Event& event) {
  const Slice old = event.details;
  event.details.begin = battle.sink.details.size();
  battle.sink.details.resize(battle.sink.details.size() + old.size());
  event.details.end = battle.sink.details.size();
  std::copy_n(battle.sink.details.begin() + old.begin, old.size(), battle.sink.details.begin() + event.details.begin);
}

void warn(Battle& battle, Symbol reason, Symbol pointer) {
  if (battle.dry_run) {
    battle.unlogged_warning = reason;
    return;
  }
  Event& event = begin_event(battle, EventType::kWarning, 0);
  event.names[Event::kWord] = reason;
  event.names[Event::kOtherWord] = pointer;
  publish(battle);
}

bool has_tag(Battle& battle, const Event& event, Symbol tag) {
  const Definition* owner = battle.rules->skill_named[event.skill()];
  if (owner == nullptr) owner = battle.rules->buff_named[event.buff()];
  if (owner != nullptr && has_tag(battle, owner->tags, tag)) return true;
  for (std::uint32_t link = event.tags; link != 0; link = battle.tag_links[link].previous) {
    battle.spend_work(1);
    if (has_tag(battle, *battle.tag_links[link].tags, tag)) return true;
  }
  return false;
}

}  // namespace riposte
