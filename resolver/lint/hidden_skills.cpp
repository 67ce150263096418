#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/lint/warnings.hpp"

namespace riposte::lint {
namespace {

class SkillOrder {
 public:
  SkillOrder(const Ruleset& rules, Faults& warnings) : rules_(rules), warnings_(warnings) {
    for (const Buff& buff : rules.buffs) given_ = given_ | buff.states;
  }

  void check(const UnitSpec& unit, const std::string& pointer) {
    if (unit.choose != Choose::kFirst || unit.behaviour != nullptr) return;
    always_usable_.clear();
    for (std::size_t i = 0; i < unit.skills.size(); ++i) check(unit.skills[i], fmt::format("{}/skills/{}", pointer, i));
    for (std::size_t i = 0; i < unit.equipment.size(); ++i) {
      for (const SkillEntry& entry : unit.equipment[i].item->skills)
        check(entry, fmt::format("{}/equipment/{}", pointer, i));
    }
  }

 private:
  void check(const SkillEntry& entry, const std::string& pointer) {
    const Skill& skill = *entry.skill;
    // A skill that only brings passives is not there to be cast.
    if (skill.cut_in || (skill.actions.empty() && !skill.passives.empty())) return;
    const auto hider = std::ranges::find_if(
        always_usable_, [&](const Skill* earlier) { return (bans_on(*earlier) & ~bans_on(skill)) == 0; });
    if (hider == always_usable_.end()) {
      if (is_always_usable(entry)) always_usable_.push_back(&skill);
    } else if (*hider != &skill) {
      warnings_.add(pointer,
                    fmt::format("auto-play never casts {}, since {} comes before it and is always usable; put "
                                "it first, or choose by weight",
                                quote(rules_.symbols.text(skill.id)), quote(rules_.symbols.text((*hider)->id))));
    }
  }

  /// The states that forbid it, and that some buff gives.
  std::uint64_t bans_on(const Skill& skill) const {
    return static_cast<std::uint64_t>(skill.forbidden_by) & static_cast<std::uint64_t>(given_);
  }

  bool always_finds(const Selector& target) const {
    if (target.kind != Selector::Kind::kPool) return true;
    const bool may_be_hidden =
        overlap(rules_.steering.hiding | rules_.steering.untargetable | rules_.steering.swapping, given_);
    return (target.takes_all_active() && !target.count.formula && target.pool != Pool::kAllies && !may_be_hidden) ||
           (!target.otherwise.empty() && always_finds(target.otherwise.front()));
  }

  bool is_always_usable(const SkillEntry& entry) const {
    const Skill& skill = *entry.skill;
    const bool is_free = std::ranges::all_of(
        skill.cost, [](const auto& part) { return part.second.is_constant() && !part.second.constant; });
    const bool rests = skill.cooldown.value != 0 || skill.start_cooldown.value != 0 || entry.cooldown.value > 0;
    const bool runs_out = skill.charges.value != 0 || entry.charges.value >= 0;
    return is_free && skill.inputs.empty() && !rests && !runs_out && skill.condition.is_constant() &&
           skill.condition.constant && always_finds(skill.target);
  }

  const Ruleset& rules_;
  Faults& warnings_;
  States given_ = States::kNone;
  /// Of the list so far. Each is usable under some state that forbids those before it.
  std::vector<const Skill*> always_usable_;
};

}  // namespace

void warn_of_hidden_skills(const Ruleset& rules, Faults& warnings) {
  SkillOrder order{rules, warnings};
  for (const UnitSpec& unit : rules.templates) order.check(unit, pointer_to("/templates", rules.symbols.text(unit.id)));
  for (const Encounter& encounter : rules.encounters) {
    for (const Wave& wave : encounter.waves) {
      for (const WaveUnit& unit : wave.units) {
        // Its template has been checked.
        const UnitSpec& base = rules.templates[*rules.vocabulary.templates.find(rules.symbols.text(unit.spec.id))];
        if (!std::ranges::equal(unit.spec.skills, base.skills, {}, &SkillEntry::skill, &SkillEntry::skill))
          order.check(unit.spec, rules.symbols.text(unit.pointer));
      }
    }
  }
}

}  // namespace riposte::lint
