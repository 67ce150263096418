#pragma once

#include <vector>

#include "resolver/core/pod_vector.hpp"
#include "resolver/log/event.hpp"
#include "resolver/rules/unit.hpp"
#include "resolver/state/context.hpp"

namespace riposte {

/// What a passive came with, so that it can go with it.
struct Grantor {
  const Skill* skill = nullptr;
  bool form = false;

  bool operator==(const Grantor&) const = default;
};

/// A buff on a unit. It stays readable after it has left, for the reactions that are still to run.
struct Instance {
  const Buff* buff = nullptr;
  /// For a buff that covers many, the unit that it was last added to.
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
  Grantor grantor;
};

struct BorneBuff {
  const Buff* buff;
  InstanceId instance;
};

/// A passive that covers many. It is raised while its unit is alive on the field.
struct Aura {
  UnitId unit = UnitId::kNone;
  const Buff* buff = nullptr;
  Grantor grantor;
  InstanceId raised = InstanceId::kNone;
};

struct KnownSkill {
  static constexpr std::int32_t kUnlimited = -1;

  const Skill* skill = nullptr;
  std::int32_t rank = 1;
  /// Turns for which it is still blocked.
  std::int32_t cooldown = 0;
  /// The unit's `acts` when the cooldown was set: that act does not count it down.
  std::uint32_t set_in_act = 0;
  std::int32_t charges = kUnlimited;
  /// Turns counted toward the next charge.
  std::int32_t recharged = 0;
  enum class Origin : std::uint8_t { kOwn, kForm, kBuff } origin = Origin::kOwn;
  /// Among a unit's choices, a card that it can play stands as a skill that it knows.
  CardId card = CardId::kNone;
};

/// A value between 0 and a maximum. `max` is as the log last showed it.
struct Gauge {
  Fixed value;
  Fixed max;
};

/// A unit is dying from its death until the stack empties.
enum class Life : std::uint8_t { kAlive, kDying, kDead };

/// Where runs start in `Battle::resources` and `Battle::variables`, for a unit or a side.
struct Holdings {
  std::uint32_t resources = 0;
  std::uint32_t variables = 0;
};

/// What only a summoned unit has.
struct Summoning {
  UnitId owner = UnitId::kNone;
  /// It goes when its owner dies or leaves the field.
  bool bound = false;
  Duration left;
};

/// What holds of all of a unit's skills together. `sum_up_skills` keeps it.
struct SkillSummary {
  /// What they add to the unit's.
  std::uint32_t size = 0;
  /// Some skill has, or will have, a cooldown or charges.
  bool has_limits = false;
  bool has_cut_in = false;
  /// All have the same weight.
  bool is_even = false;
  /// So many are cast on the first enemy, if they have a `weight`.
  std::uint8_t aimed = 0;
  /// If none has limits and all are plain, the sum of their weights. Otherwise 0.
  std::int64_t weight = 0;
  States forbidden_by = States::kNone;
};

/// All of a unit but its lists. A fork copies this part as one block.
struct UnitFacts {
  /// As it joined, and as it is now. They differ while it is transformed.
  const UnitSpec* spec = nullptr;
  const UnitSpec* form = nullptr;
  /// Aligned, so that one comparison reads it and its place.
  alignas(2) Life life = Life::kAlive;
  Place place = Place::kField;
  Side side = Side::kParty;
  /// It has fled, and nobody has taken its position.
  bool left_a_gap = false;
  /// Its `departure` was a flight.
  bool fled = false;
  bool form_survives_death = false;
  /// It counts among its side's `fighters`.
  bool is_fighter = false;
  /// The owner of a pet.
  UnitId pet_of = UnitId::kNone;
  std::int16_t death_round = 0;
  std::int32_t level = 1;
  std::int32_t row = 1;
  std::int32_t slot = 0;
  /// Nowhere without a grid. The dead and the absent keep their last cell, but do not take it up.
  GridCell at;
  std::int32_t respawns = 0;
  Gauge hp;
  /// While it lives on at 0 HP: the damage past that, and the hit that took it there.
  Fixed overkill;
  Seq mortal_hit = 0;
  EventRef mortal_event;
  Holdings holdings;
  /// How many of its acts have begun.
  std::uint32_t acts = 0;
  Seq death = 0;
  /// Its last `death` or `leave`, or its move to another line.
  Seq departure = 0;
  Summoning summoning;
  /// The union over its buffs.
  States states = States::kNone;
  Listeners listens;
  /// How many buffs and skills it has, with their modifiers, triggers and tags: what looking through it takes.
  std::uint32_t size = 0;
  /// So many of its buffs, from the first, are passives with no duration and no shield.
  std::uint16_t lasting_buffs = 0;
  /// How many have a shield.
  std::uint16_t shields = 0;
  /// The `attribute_bit` of all that it has had a modifier of.
  std::uint64_t modified = 0;
  /// The sum over its modifiers.
  std::int64_t modifier_work = 0;
  SkillSummary all_skills;

  bool alive() const { return life == Life::kAlive; }
  bool active() const { return life == Life::kAlive && place == Place::kField; }
  bool will_respawn() const { return rarely(respawns > 0) && !alive() && place == Place::kField; }
  [[gnu::always_inline]] bool summoned() const { return rarely(summoning.owner != UnitId::kNone); }
  [[gnu::always_inline]] bool is_pet() const { return rarely(pet_of != UnitId::kNone); }
  /// None unless it is a summon or a pet.
  UnitId owner() const { return is_pet() ? pet_of : summoning.owner; }
  bool is(Among among) const {
    if (among == Among::kField) return active();
    if (among == Among::kBench) return alive() && place == Place::kBench;
    return alive() ? among == Among::kFieldOrDead && place == Place::kField : place != Place::kGone;
  }
};

/// On a 64-bit machine it has 256 bytes, so that finding one by its id takes only a shift.
struct Unit : UnitFacts {
  /// Oldest first, those that cover its side among them.
  PodVector<BorneBuff> buffs;
  PodVector<KnownSkill> skills;
};

}  // namespace riposte
