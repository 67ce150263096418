#pragma once

#include <vector>

#include "resolver/log/event.hpp"
#include "resolver/rules/unit.hpp"

namespace riposte {

/// A buff on a unit. It stays readable after it has left, for the reactions that are still to run.
struct Instance {
  const Buff* buff = nullptr;
  UnitId bearer = UnitId::kNone;
  UnitId caster = UnitId::kNone;
  bool passive = false;
  bool gone = false;
  /// Its modifiers are off while its own values and shield are worked out.
  bool muted = false;
  std::int32_t stacks = 1;
  Duration left;
  /// The bearer's `acts` when the duration was last set: that act does not count it down.
  std::uint32_t set_in_act = 0;
  /// Where its values and counters start in `Battle::cells`.
  std::uint32_t cells = 0;
  Fixed shield;
};

struct BorneBuff {
  const Buff* buff;
  InstanceId instance;
};

struct KnownSkill {
  const Skill* skill = nullptr;
  /// Turns for which it is still blocked.
  std::int32_t cooldown = 0;
  /// The unit's `acts` when the cooldown was set: that act does not count it down.
  std::uint32_t set_in_act = 0;
};

/// A value between 0 and a maximum. `max` is as the log last showed it.
struct Gauge {
  Fixed value;
  Fixed max;
};

/// A unit is dying from its death until the stack empties.
enum class Life : std::uint8_t { kAlive, kDying, kDead };

struct Unit {
  const UnitSpec* spec = nullptr;
  Side side = Side::kParty;
  Life life = Life::kAlive;
  Gauge hp;
  /// Where its runs start in `Battle::quantities` and `Battle::resources`.
  std::uint32_t quantities = 0;
  std::uint32_t resources = 0;
  /// How many of its acts have begun.
  std::uint32_t acts = 0;
  Seq death = 0;
  /// The union over its buffs.
  States states = States::kNone;
  Ears ears;
  /// Oldest first.
  std::vector<BorneBuff> buffs;
  std::vector<KnownSkill> skills;

  bool alive() const { return life == Life::kAlive; }
  bool stunned() const { return overlap(states, States::kStun); }
  bool silenced_for(const Skill& skill) const { return !skill.basic && overlap(states, States::kSilence); }
};

}  // namespace riposte
