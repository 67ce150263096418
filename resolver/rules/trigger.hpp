#pragma once

#include "resolver/rules/action.hpp"

namespace riposte {

/// When a trigger runs: after an event, before it, or as its own buff comes or goes.
enum class Phase : std::uint8_t { kOn, kBefore, kOwnBuff };

/// The event types that can be changed before they land.
inline constexpr EventMask kInterceptable =
    mask_of(EventType::kDamage, EventType::kHeal, EventType::kBuffAdded, EventType::kCast, EventType::kHit);

/// Which event types are listened for, by phase.
struct ListenerMask {
  std::array<EventMask, 2> types{};

  bool contains(Phase phase, EventType type) const { return types[index_of(phase)].contains(type); }
  void add(Phase phase, EventType type) { types[index_of(phase)].add(type); }
  void remove(Phase phase, EventType type) { types[index_of(phase)].remove(type); }
  void add(const ListenerMask& other) {
    types[0] |= other.types[0];
    types[1] |= other.types[1];
  }
  bool operator==(const ListenerMask&) const = default;
};

/// The same, by the part that the listener must have in the event.
struct Listeners {
  ListenerMask as_source;
  ListenerMask as_target;
  /// It need have none. These are in both of the others too.
  ListenerMask to_others;

  void add(const Listeners& other) {
    as_source.add(other.as_source);
    as_target.add(other.as_target);
    to_others.add(other.to_others);
  }
  bool operator==(const Listeners&) const = default;
};

/// The value of `on` or `before`.
struct Moment {
  Moment() = default;
  Moment(Phase in, const EventSpec& of) : phase(in), type(of.type), event(&of) {}

  Phase phase = Phase::kOn;
  /// That of `event`, which is null where a ruleset names none.
  EventType type = EventType::kCount;
  const EventSpec* event = nullptr;
};
struct MomentField {
  Moment& value;
  Phase phase;
};

struct NamedMoment {
  std::string_view name;
  Moment moment;
};
/// What `on`, or `before`, may say.
std::vector<NamedMoment> moments_of(Phase phase);

struct TriggerLimit {
  static constexpr std::string_view kName = "limit";
  static constexpr std::string_view kDoc = "How often one instance of a buff may fire a trigger.";

  WholeFormula round;
  WholeFormula battle;

  bool any() const { return round.value != 0 || battle.value != 0; }

  void describe(auto& field) {
    field.optional("round", whole(round, 1), "Times in a round.");
    field.optional("battle", whole(battle, 1), "Times in the battle.");
    field.check(field.has("round") || field.has("battle"), "", "give 'round', 'battle' or both");
  }
};

struct Trigger {
  static constexpr std::string_view kName = "trigger";
  static constexpr std::string_view kDoc = "A buff's reaction to an event (`on`), or its change to one (`before`).";

  enum class After : std::uint8_t { kDeathPass, kDeathCheck };
  static constexpr auto kAfterNames = std::to_array<std::string_view>({"death_pass", "death_check"});

  Moment moment;
  Pool source = Pool::kAnyone;
  Pool target = Pool::kAnyone;
  bool immediate = false;
  /// It waits for `after`.
  bool is_late = false;
  After after = After::kDeathCheck;
  bool while_dying = false;
  /// It has a `limit` or an `every`.
  bool counts = false;
  Fixed priority;
  ActionList actions;
  Formula condition{kOne};
  TriggerLimit limit;
  std::optional<Formula> amount;
  bool cancel = false;
  std::optional<Selector> redirect;
  WholeFormula every{1};

  Symbol pointer = Symbol::kNone;
  /// Where its counters stand among an instance's cells, if it counts.
  std::uint32_t counters = 0;

  bool hears(Phase phase, EventType type) const { return moment.type == type && moment.phase == phase; }

  void describe(auto& field) {
    field.optional("on", MomentField{moment, Phase::kOn},
                   "The type of event to react to. `applied` and `removed` hear this very buff arrive and leave.");
    field.optional("before", MomentField{moment, Phase::kBefore}, "The type of event to change before it lands.");
    field.optional("source", choice(source, kPoolNames), "Whose event it must be, as the bearer sees it.");
    field.optional("target", choice(target, kPoolNames), "Whom it must happen to, as the bearer sees it.");
    check_moment(field);

    // With a faulty `on`, the rest is read as if for damage, whose fields are the likeliest.
    const EventSpec& event = moment.event != nullptr ? *moment.event : spec_of(EventType::kDamage);
    Scope scope = field.scope().with_event(&event);
    scope.early = moment.phase == Phase::kBefore;
    while_dying = event.type == EventType::kDeath && target == Pool::kSelf;
    field.optional("if", condition, "Checked when the reaction's time comes.", scope);
    field.optional("priority", priority, "Higher runs first. Default: 0.");
    field.optional("immediate", immediate, "Runs after the current hit or action, not after the whole step.");
    field.optional("while_dying", while_dying, "Still runs between the bearer's death and the stack emptying.");
    describe_wait(field);
    field.optional("limit", limit, "How often it may fire.", scope.without_dice());
    field.optional("every", whole(every, 1), "It fires only on every Nth event that passes its checks. Default: 1.",
                   scope.without_dice());
    counts = limit.any() || every.value > 1;
    field.optional("amount", amount, "With `before`: the new amount.", scope);
    field.optional(
        "cancel", cancel,
        "With `before`: the event does not happen. A cancelled `hit` is a `miss`, and a cancelled `cast` a `fizzle`.");
    field.optional(
        "redirect", redirect,
        "With `before`: the event goes to this unit instead. With nobody else to go to, the trigger does not fire.",
        scope);
    check_changes(field, event);

    scope.prevented = scope.early;
    scope.damage_needs_to = moment.event != nullptr && moment.phase != Phase::kOwnBuff && event.has_target();
    field.optional("actions", actions, "What the reaction does. With `before`, they run afterwards.", scope);
    pointer = field.pointer();
  }

 private:
  void describe_wait(auto& field) {
    field.optional("after", choice(after, kAfterNames),
                   "Waits until the stack is empty and the [death check](lines.md#deaths-that-wait) has made its next "
                   "pass, or is over.");
    is_late = field.has("after");
    field.check(!is_late || !immediate, "after", "give either 'after' or 'immediate'");
    field.check(!is_late || !while_dying, "after", "by then a dying bearer is dead, and its triggers no longer run");
  }

  void check_moment(auto& field) const {
    field.check(field.has("on") != field.has("before"), "", "a trigger needs either 'on' or 'before'");
    if (moment.event == nullptr) return;
    const bool has_source = moment.event->has_source();
    const bool has_target = moment.event->has_target();
    field.check(has_source || !field.has("source"), "source", "this type of event has no source");
    field.check(has_target || !field.has("target"), "target", "this type of event has no target");
    field.check(
        moment.phase == Phase::kOwnBuff || !(has_source || has_target) || field.has("source") || field.has("target"),
        "", "say whose event this trigger hears, with 'source', 'target' or both");
  }

  void check_changes(auto& field, const EventSpec& event) const {
    const bool before = field.has("before");
    field.check(before || !field.has("amount"), "amount", "'amount' needs 'before'");
    field.check(before || !field.has("cancel"), "cancel", "'cancel' needs 'before'");
    field.check(before || !redirect, "redirect", "'redirect' needs 'before'");
    field.check(!redirect || !cancel, "redirect", "give either 'redirect' or 'cancel'");
    field.check(!redirect || event.type != EventType::kCast, "redirect",
                "redirect a skill before its 'hit', not before its 'cast'");
    field.check(!before || !amount || event.find("amount") != nullptr, "amount",
                "this type of event has no 'amount' to change");
  }
};

}  // namespace riposte
