#pragma once

#include "resolver/state/battle.hpp"

namespace riposte::actions {

/// Which of a unit's skills an action means.
struct SkillFilter {
  const Skill* skill = nullptr;
  Symbol tag = Symbol::kNone;

  void describe(auto& field) {
    field.optional("skill", skill, "This skill.");
    field.optional("tag", tag, "Skills with this tag.");
    field.check(!field.has("skill") || !field.has("tag"), "", "give only one of 'skill' and 'tag'");
  }

  bool means_all() const { return skill == nullptr && tag == Symbol::kNone; }
  bool means(const KnownSkill& known) const {
    return means_all() || known.skill == skill || contains(known.skill->tags, tag);
  }
};

}  // namespace riposte::actions
