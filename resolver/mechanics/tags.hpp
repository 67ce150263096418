#pragma once

#include "resolver/mechanics/events.hpp"
#include "resolver/state/battle.hpp"

// A unit's tags are those of its form, and those that its buffs give.
namespace riposte {

bool is_given_tag(Battle& battle, const Unit& unit, Symbol tag);
inline bool has_tag(Battle& battle, const Unit& unit, Symbol tag) {
  return has_tag(battle, unit.form->tags, tag) ||
         (battle.rules->vocabulary.buffs_give_tags && is_given_tag(battle, unit, tag));
}

const Tags& gather_tags(Battle& battle, const Unit& unit, Tags& room);
/// A tag that it has already is not given again. The result may be `room`.
inline const Tags& tags_of(Battle& battle, const Unit& unit, Tags& room) {
  return battle.rules->vocabulary.buffs_give_tags ? gather_tags(battle, unit, room) : unit.form->tags;
}

}  // namespace riposte
