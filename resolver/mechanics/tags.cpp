#include "resolver/mechanics/tags.hpp"

#include <algorithm>

namespace riposte {

[[gnu::noinline]] bool is_given_tag(Battle& battle, const Unit& unit, Symbol tag) {
  battle.spend_work(work::of_scan(unit.size));
  return std::ranges::any_of(unit.buffs, [&](const BorneBuff& borne) { return contains(borne.buff->gives_tags, tag); });
}

[[gnu::noinline]] const Tags& gather_tags(Battle& battle, const Unit& unit, Tags& room) {
  battle.spend_work(work::of_scan(unit.size + unit.form->tags.size()));
  room = unit.form->tags;
  for (const BorneBuff& borne : unit.buffs) {
    for (const Symbol tag : borne.buff->gives_tags) {
      if (!has_tag(battle, room, tag)) room.push_back(tag);
    }
  }
  return room;
}

}  // namespace riposte
