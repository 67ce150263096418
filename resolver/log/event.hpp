#pragma once

#include <array>
#include <cstdint>

#include "resolver/core/fixed.hpp"
#include "resolver/core/ids.hpp"

namespace riposte {

/// Stored logs hold these numbers, so new types go last. docs/contribute/development.md has the steps.
enum class EventType : std::uint8_t {
  kBattleStart,
  kBattleEnd,
  kRoundStart,
  kRoundEnd,
  kTurnStart,
  kTurnEnd,
  kSkip,
  kCast,
  kFizzle,
  kMiss,
  kDamage,
  kHeal,
  kRevive,
  kResource,
  kBuffAdded,
  kBuffRemoved,
  kTrigger,
  kDeath,
  kChainCut,
  kWarning,
  kMaxHpChanged,
  kResourceMaxChanged,
  kDeclare,
  kCutIn,
  kExtraTurn,
  kTurnShifted,
  kEnter,
  kLeave,
  kReposition,
  kSummon,
  kTransform,
  kHit,
  kRedirect,
  kBuffChanged,
  kSkillGained,
  kSkillLost,
  kSkillChanged,
  kHpPaid,
  kVariable,
  kAdjusted,
  kWindup,
  kChannel,
  kInterrupt,
  kMove,
  kCollide,
  kZoneAdded,
  kZoneRemoved,
  kProjectile,
  kProjectileMoved,
  kImpact,
  kProjectileEnded,
  kDecision,
  kThreat,
  kWaveStart,
  kSpawn,
  kCue,
  kChosen,
  kCardCreated,
  kCardMoved,
  kCardChanged,
  kShuffle,
  kIntent,
  kNextOrder,
  kCount,
};

/// An event's place in its log.
using Seq = std::uint32_t;

/// One entry of a list in an event: a target, a step of a breakdown, a part of a duration.
struct Detail {
  Symbol name = Symbol::kNone;
  UnitId unit = UnitId::kNone;
  bool is_stage = false;
  Fixed amount;
};

/// A plain record. Its type's entry in `event_types` says what each slot means, and under which name.
struct Event {
  enum NameSlot : std::uint8_t { kSkill, kBuff, kWord, kOtherWord };
  enum NumberSlot : std::uint8_t {
    kAmount = 0,
    kValue = 1,  // the HP, resource or variable that is left
    kAbsorbed = 2,
    kOverkill = 3,
    kPrevented = 3,  // only before the event lands
    kMax = 2,
    kStacks = 0,
    kInstance = 1,
    kShield = 2,
    kPassive = 3,
    kExtra = 0,
    kRow = 0,
    kSlot = 1,
    kRank = 0,
    kCooldown = 1,
    kCharges = 2,
    kTurns = 0,
    kResumes = 0,
    kTrap = 2,
    kForgets = 2,
    kCell = 3,
    kCard = 2,
    kPosition = 1,
  };

  /// In a slot where 0 is a value like any other.
  static constexpr Fixed kNoValue = -Fixed::max();

  EventType type = EventType::kBattleStart;
  bool from_skill = false;
  std::uint16_t round = 0;
  UnitId source = UnitId::kNone;
  UnitId target = UnitId::kNone;
  Seq cause = 0;
  std::uint32_t depth = 0;
  /// The tags of the actions that led here. Only a running battle reads it.
  std::uint32_t tags = 0;
  std::array<Symbol, 4> names{};
  Slice details;
  std::array<Fixed, 4> numbers{};

  Symbol skill() const { return names[kSkill]; }
  Symbol buff() const { return names[kBuff]; }
  Symbol word() const { return names[kWord]; }
  Fixed amount() const { return numbers[kAmount]; }
};

}  // namespace riposte
