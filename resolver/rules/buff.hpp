#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/trigger.hpp"

namespace riposte {

struct Duration {
  static constexpr std::string_view kName = "duration";
  static constexpr std::string_view kDoc = "How long a buff lasts. The first part to run out ends it.";

  /// 0 where there is none.
  std::int32_t turns = 0;
  std::int32_t rounds = 0;
  std::int32_t uses = 0;

  void describe(auto& field) {
    field.optional("turns", whole(turns, 1),
                   "Turns of the bearer. One counts if the buff was there when the act began.");
    field.optional("rounds", whole(rounds, 1), "It ends after this many `round_end`s.");
    field.optional("uses", whole(uses, 1), "It ends when its triggers have fired this many times.");
  }
};

struct Modifier {
  static constexpr std::string_view kName = "modifier";
  static constexpr std::string_view kDoc = "Changes an attribute of the bearer, once for each stack.";

  enum class Kind : std::uint8_t { kAdd, kIncrease, kMultiply };

  AttributeId attribute = AttributeId::kNone;
  Kind kind = Kind::kAdd;
  Formula amount;
  Symbol group = Symbol::kNone;
  Symbol pointer = Symbol::kNone;

  void describe(auto& field) {
    const Scope scope = field.scope().cached();
    field.required("attribute", attribute, "The attribute to change.");
    field.optional("add", amount, "Added to the base.", scope);
    field.optional("increase", amount, "A share, such as `25%`. Increases add up, and then multiply.", scope);
    field.optional("multiply", amount, "A factor, applied last.", scope);
    field.optional("group", group, "Within one attribute, kind and group, only the strongest rise and fall count.");
    field.check(int{field.has("add")} + int{field.has("increase")} + int{field.has("multiply")} == 1, "",
                "give exactly one of 'add', 'increase' and 'multiply'");
    kind = field.has("add") ? Kind::kAdd : (field.has("increase") ? Kind::kIncrease : Kind::kMultiply);
    pointer = field.pointer();
  }
};

enum class Reapply : std::uint8_t { kRefresh, kStack, kExtend, kReplace, kIgnore, kSeparate };
inline constexpr auto kReapplyNames =
    std::to_array<std::string_view>({"refresh", "stack", "extend", "replace", "ignore", "separate"});

/// A set of states, as bits.
enum class States : std::uint64_t { kNone = 0, kStun = 1, kSilence = 2 };
inline constexpr auto kStateNames = std::to_array<std::string_view>({"stun", "silence"});
constexpr States operator|(States a, States b) { return static_cast<States>(index_of(a) | index_of(b)); }
constexpr bool overlap(States a, States b) { return (index_of(a) & index_of(b)) != 0; }

/// Formulas under names of the designer's own.
struct Values {
  NameTable names;
  std::vector<Formula> formulas;
};

/// Which event types are listened for, by phase.
struct Ears {
  std::array<EventMask, 2> types{};

  bool hear(Phase phase, EventType type) const { return (types[index_of(phase)] & mask_of(type)) != 0; }
  void add(Phase phase, EventType type) { types[index_of(phase)] |= mask_of(type); }
  void add(const Ears& other) {
    types[0] |= other.types[0];
    types[1] |= other.types[1];
  }
};

struct Buff : Definition {
  static constexpr std::string_view kName = "buff";
  static constexpr std::string_view kDoc = "Something that a unit bears: it modifies, shields, restricts and reacts.";

  /// Its limit's counters: fired in the battle, fired in the round, and which round that was.
  static constexpr std::uint32_t kCountersPerTrigger = 3;

  Duration duration;
  Reapply reapply = Reapply::kRefresh;
  std::int32_t max_stacks = Count::kAll;
  Symbol exclusive = Symbol::kNone;
  Fixed rank;
  Values values;
  std::vector<Modifier> modifiers;
  std::optional<Formula> shield;
  States states = States::kNone;
  std::vector<Trigger> triggers;

  Ears ears;
  /// For events that the bearer may have no part in.
  Ears far_ears;
  bool hears_itself = false;
  std::int32_t stack_limit = limits::kStacks;
  /// An instance's values, then its triggers' counters.
  std::uint32_t cell_count = 0;

  void describe(auto& field) {
    Scope scope = field.scope();
    scope.buff_values = &values.names;
    scope.values_hidden = true;
    field.optional("duration", duration, "How long it lasts. Default: for ever.");
    field.optional("reapply", choice(reapply, kReapplyNames), "What adding it again does. Default: `refresh`.");
    field.optional("max_stacks", whole(max_stacks, 1), "With `reapply: stack`: the most stacks.");
    field.check(reapply == Reapply::kStack || !field.has("max_stacks"), "max_stacks",
                R"('max_stacks' needs "reapply": "stack")");
    field.optional("exclusive", exclusive, "A group, of which a unit bears one buff at a time.");
    field.optional("rank", rank, "In its `exclusive` group, it gives way only to this rank or higher. Default: 0.");
    field.optional("values", values, "Formulas that are worked out at each application, and read as `buff.NAME`.",
                   scope);
    scope.values_hidden = false;
    field.optional("modifiers", modifiers, "Changes to the bearer's attributes.", scope);
    field.optional("shield", shield, "Damage to absorb, worked out at each application.", scope);
    field.optional("states", states, "States that hold while the buff is there.");
    field.optional("triggers", triggers, "What it reacts to.", scope);
    field.labels(tags);
  }
};

}  // namespace riposte
