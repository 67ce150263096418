#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/rules/link.hpp"

namespace riposte {
namespace {

constexpr int kUnmeasured = -1;

/// Measures how deep actions nest, following casts. It stops at the limit, so its own recursion is bounded too.
class CastGraph {
 public:
  CastGraph(Ruleset& rules, const RulesetFaults& faults)
      : rules_(rules), faults_(faults), heights_(rules.skills.size(), kUnmeasured) {}

  void link() {
    for (const Skill& skill : rules_.skills) measure(skill, 0);
    for (const Buff& buff : rules_.buffs) {
      for (const Trigger& trigger : buff.triggers) measure(trigger.actions, 0);
    }
  }

 private:
  std::size_t place_of(const Skill& skill) const { return &skill - rules_.skills.data(); }

  int measure(const Skill& skill, int above) {
    int& height = heights_[place_of(skill)];
    if (height != kUnmeasured) return height;
    casting_.push_back(&skill);
    height = measure(skill.actions, above);
    casting_.pop_back();

    bool& reaches_dead = rules_.skills[place_of(skill)].reaches_dead;
    reaches_dead = skill.target.looks(Among::kDead);
    for_each_action(skill.actions, [&](const Action& action, const Effects& /*effects*/) {
      reaches_dead |= action.reach == Action::Reach::kEachDead && action.to.kind == Selector::Kind::kDefault;
    });
    return height;
  }

  int measure(const ActionList& actions, int above) {
    int height = 0;
    for (const auto& action : actions) height = std::max(height, measure(*action, above + 1));
    return height;
  }

  /// Gives 0 after a fault, so that it is not reported again further up.
  int measure(const Action& action, int level) {
    const Effects effects = action.effects();
    int below = 0;
    if (level <= limits::kActionDepth) {
      for (const ActionList* nested : effects.nested) below = std::max(below, measure(*nested, level));
      if (effects.casts != nullptr && !closes_ring(action, *effects.casts)) below = measure(*effects.casts, level);
    }
    if (level + below <= limits::kActionDepth) return below + 1;
    faults_.add(action.pointer, too_deep_actions());
    return 0;
  }

  bool closes_ring(const Action& action, const Skill& cast) const {
    auto step = std::ranges::find(casting_, &cast);
    if (step == casting_.end()) return false;
    std::string ring;
    for (; step != casting_.end(); ++step) ring += quote(rules_.symbols.text((*step)->id)) + " -> ";
    faults_.add(action.pointer,
                fmt::format("skills cast each other in a ring: {}{}", ring, quote(rules_.symbols.text(cast.id))));
    return true;
  }

  Ruleset& rules_;
  const RulesetFaults& faults_;
  std::vector<int> heights_;
  std::vector<const Skill*> casting_;
};

}  // namespace

std::string too_deep_actions() {
  return fmt::format("nested too deep: the limit is {} levels of actions, with the skills that they cast",
                     limits::kActionDepth);
}

void link_casts(Ruleset& rules, const RulesetFaults& faults) { CastGraph{rules, faults}.link(); }

}  // namespace riposte
