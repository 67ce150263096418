#pragma once

#include <optional>
#include <vector>

#include "resolver/rules/ruleset.hpp"

// What events a skill or a trigger can lead to, and whether a trigger could hear them, judged without a battle.
namespace riposte::lint {

/// How an event's target may stand to its source, as bits.
enum Relation : std::uint8_t { kSameUnit = 1, kAlly = 2, kFoe = 4, kAnyRelation = 7 };

struct Emission {
  EventType type{};
  unsigned relations = kAnyRelation;
  /// The skill that does it, or else the acting buff.
  const Skill* skill = nullptr;
  const Buff* acting = nullptr;
  /// For a buff's own events: which, if that is known.
  const Buff* subject = nullptr;
  /// For damage.
  Symbol damage_type = Symbol::kNone;
  Tags tags;
  /// The skills cast on the way.
  std::vector<const Skill*> via;
  /// It is no event: this action runs triggers for one.
  const Action* runner = nullptr;
  /// Such an action may have led to it, and added tags of its own.
  bool may_have_more_tags = false;
};

/// Shared by all that one check does, so that a huge ruleset is checked in part and never slowly.
struct Budget {
  std::int64_t left = 3'000'000;
  bool spend() { return --left >= 0; }
};

std::vector<Emission> emissions_of(const Skill& skill, Budget& budget);
std::vector<Emission> emissions_of(const Buff& buff, const Trigger& trigger, Budget& budget);

enum class Depth : std::uint8_t { kAny, kEndless };

/// False only when the trigger surely does not fire on such an event.
bool may_hear(const Buff& buff, const Trigger& trigger, const Emission& emission, Depth depth);

}  // namespace riposte::lint
