#pragma once

#include <memory>
#include <vector>

#include "resolver/rules/selector.hpp"

namespace riposte {

struct Action;
struct Battle;
struct Buff;
struct Context;
struct Moment;
struct Skill;
struct UnitSpec;

using ActionList = std::vector<std::unique_ptr<const Action>>;

/// What an action may lead to, for the checks that run when a ruleset is loaded.
struct Effects {
  EventMask events;
  const Skill* casts = nullptr;
  /// Which skill is known only in battle.
  bool casts_any = false;
  const Buff* adds = nullptr;
  /// It says how many stacks of that buff to add.
  bool stacks = false;
  const Buff* removes = nullptr;
  /// It works on the buffs with this tag.
  Symbol buff_tag = Symbol::kNone;
  /// It runs their triggers for this moment, or those of the buff `runs_buff`.
  const Moment* runs = nullptr;
  const Buff* runs_buff = nullptr;
  Symbol damage_type = Symbol::kNone;
  /// The template that a unit gets all of its own `max_hp` from.
  const UnitSpec* max_hp_from = nullptr;
  /// How far it pushes.
  const Formula* pushes = nullptr;
  /// Its events have the units in `to` as their targets.
  bool lands_on_to = true;
  std::vector<const ActionList*> nested;
};

/// What all actions share. The engine picks the units, checks `if`, and for each calls the kind's own
/// `apply(battle, context)`. That context may move when a frame is pushed, so pushing one must come last.
struct Action {
  enum class Reach : std::uint8_t { kEachLiving, kEachDead, kEachLivingOrDying, kOnce };

  Action() = default;
  Action(const Action&) = delete;
  Action& operator=(const Action&) = delete;
  virtual ~Action() = default;

  virtual Effects effects() const = 0;

  /// The place of its type in `actions::All`.
  std::uint8_t kind_place = 0;
  Reach reach = Reach::kEachLiving;
  Who by = Who::kSelf;
  /// Where to find its unit, if it has one hit, no tags and no selector to run: in the context as `who`, or as the
  /// default `to`.
  enum class Finding : std::uint8_t { kSelected, kNamed, kDefault } finding = Finding::kSelected;
  Who who = Who::kSelf;
  /// It has an `if`, or is for the dead.
  bool is_choosy = false;
  bool pushes_itself = false;
  /// How far it pushes its units, itself or by an action within it. Null if it does not.
  const Formula* push_cells = nullptr;
  Selector to;
  Formula condition{kOne};
  Formula hits{kOne};
  Tags tags;
  Symbol pointer = Symbol::kNone;

 protected:
  /// The keys of an action on each of some units.
  void describe_each(auto& field) {
    by = field.scope().buff_values != nullptr ? Who::kCaster : Who::kSelf;
    field.optional(
        "to", to,
        "Whom it is applied to. Default: the skill's targets; in a trigger, `self`; in a `then`, the victim.");
    field.optional("if", condition, "Checked for each unit.", field.scope().with_target());
    field.optional("by", by, "Who is logged as its `source`. Default: `self`; in a trigger, `caster`.");
    describe_tags(field);
  }

  /// The keys of an action that runs once.
  void describe_once(auto& field) {
    reach = Reach::kOnce;
    field.optional("if", condition, "Checked once. It has no `target`.");
    describe_tags(field);
  }

  void describe_tags(auto& field) {
    field.optional("tags", tags, "Added to the events that it leads to within this step.");
  }
};

/// Calls `visit` for each action, nested ones too, but not for those of the skills that they cast.
void for_each_action(const ActionList& actions, const auto& visit) {
  for (const auto& action : actions) {
    const Effects effects = action->effects();
    visit(*action, effects);
    for (const ActionList* nested : effects.nested) for_each_action(*nested, visit);
  }
}

}  // namespace riposte
