#include "resolver/api/public_fields.hpp"

#include <algorithm>
#include <cassert>

namespace riposte {
namespace {

/// A type or a field that is not named here is in no view, unless side_view.cpp adds it.
std::vector<PublicFields> list_public_fields() {
  using enum EventType;
  using enum PublicFields::Audience;
  std::vector<PublicFields> all(event_specs().size());
  const auto allow = [&](EventType type, std::initializer_list<std::string_view> names,
                         PublicFields::Audience audience = kBothSides) {
    PublicFields& allowed = all[index_of(type)];
    allowed.audience = audience;
    for (const std::string_view name : names) allowed.fields.push_back(spec_of(type).find(name));
    assert(std::ranges::count(allowed.fields, nullptr) == 0);
  };

  allow(kBattleStart, {"units"});
  allow(kBattleEnd, {"outcome", "reason"});
  allow(kRoundStart, {"order"});
  allow(kRoundEnd, {});
  allow(kNextOrder, {"order"});
  allow(kIntent, {"source", "skill", "targets", "node"});
  allow(kTurnStart, {"source", "extra"});
  allow(kTurnEnd, {"source"});
  allow(kSkip, {"source", "reason"});
  allow(kExtraTurn, {"source", "target"});
  allow(kTurnShifted, {"source", "target", "amount", "order"});
  allow(kWaveStart, {"wave"});

  // The other side learns of a choice only from the act.
  allow(kDeclare, {"source", "skill"}, kSideOfSource);
  allow(kDecision, {"source", "node"}, kSideOfSource);
  allow(kChosen, {"source", "input", "value", "mode", "cell", "target"});
  allow(kCutIn, {"source", "skill"});
  allow(kCast, {"source", "skill", "targets", "cell", "card"});
  allow(kFizzle, {"source", "skill", "reason"});
  allow(kMiss, {"source", "skill", "target"});
  allow(kWindup, {"source", "skill", "targets", "cell", "turns"});
  allow(kChannel, {"source", "skill", "turns"});
  allow(kInterrupt, {"source", "target", "skill", "resumes"});
  allow(kSkillGained, {"source", "target", "skill", "rank", "cooldown", "charges"});
  allow(kSkillChanged, {"source", "target", "skill", "rank", "cooldown", "charges"});
  allow(kSkillLost, {"source", "target", "skill"});

  allow(kDamage, {"source", "target", "skill", "buff", "damage_type", "amount", "absorbed", "overkill", "hp"});
  allow(kHeal, {"source", "target", "skill", "buff", "amount", "hp"});
  allow(kRevive, {"source", "target", "skill", "buff", "amount", "hp"});
  allow(kDeath, {"source", "target"});
  allow(kHpPaid, {"source", "target", "skill", "amount", "hp"});
  allow(kResource, {"source", "target", "skill", "buff", "resource", "amount", "value", "covers"});
  allow(kVariable, {"source", "target", "variable", "amount", "value", "covers"});
  allow(kMaxHpChanged, {"target", "max_hp", "hp"});
  allow(kResourceMaxChanged, {"target", "resource", "max", "value"});
  allow(kThreat, {"source", "target", "amount", "value", "forgets"});

  allow(kBuffAdded, {"source", "target", "buff", "instance", "stacks", "duration", "shield", "covers", "passive"});
  allow(kBuffChanged, {"source", "target", "buff", "instance", "stacks", "duration", "shield", "covers"});
  allow(kBuffRemoved, {"target", "buff", "instance", "reason", "covers"});
  allow(kTrigger, {"source", "buff", "instance"});
  allow(kRedirect, {"source", "target", "buff"});
  allow(kChainCut, {"source", "buff", "pointer"});
  allow(kCue, {"source", "target", "name"});

  allow(kEnter, {"source", "row", "slot"});
  allow(kLeave, {"source", "reason"});
  allow(kReposition, {"source", "target", "row", "slot"});
  allow(kSummon, {"source", "target", "template", "units"});
  allow(kSpawn, {"target", "template", "units"});
  allow(kTransform, {"source", "target", "template", "units"});
  allow(kAdjusted, {"target", "units"});

  allow(kMove, {"source", "target", "reason", "amount", "path"});
  allow(kCollide, {"source", "target", "reason", "amount"});
  allow(kZoneAdded, {"source", "buff", "zone", "trap", "rounds", "cells"});
  allow(kZoneRemoved, {"source", "buff", "zone", "reason"});
  allow(kProjectile, {"source", "target", "skill", "buff", "projectile", "flight", "cell", "rounds"});
  allow(kProjectileMoved, {"source", "projectile", "cell"});
  allow(kImpact, {"source", "target", "skill", "buff", "projectile"});
  allow(kProjectileEnded, {"source", "projectile", "reason"});

  allow(kCardCreated, {"source", "target", "into"});
  allow(kCardMoved, {"source", "target", "from", "into"});
  allow(kCardChanged, {"source", "target", "skill", "card", "rank", "field", "value"});
  allow(kShuffle, {"source", "target", "pile", "from"});
  return all;
}

}  // namespace

const PublicFields& public_fields_of(EventType type) {
  static const std::vector<PublicFields> all = list_public_fields();
  return all[index_of(type)];
}

}  // namespace riposte
