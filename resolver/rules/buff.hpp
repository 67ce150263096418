#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/duration.hpp"
#include "resolver/rules/skill.hpp"
#include "resolver/rules/state.hpp"
#include "resolver/rules/trigger.hpp"

namespace riposte {

/// Attributes may share one.
constexpr std::uint64_t attribute_bit(AttributeId id) { return std::uint64_t{1} << (index_of(id) % 64); }

struct Modifier {
  static constexpr std::string_view kName = "modifier";
  static constexpr std::string_view kDoc = "Changes an attribute of the bearer, once for each stack.";

  enum class Kind : std::uint8_t { kAdd, kIncrease, kMultiply };

  AttributeId attribute = AttributeId::kNone;
  Kind kind = Kind::kAdd;
  Formula amount;
  Symbol group = Symbol::kNone;
  Symbol pointer = Symbol::kNone;
  /// That of applying it once. A live formula counts its own.
  std::int64_t work = 0;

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

/// Whom one instance reaches, as the unit that it is added to sees them.
enum class Covers : std::uint8_t { kBearer, kTeam, kEnemies, kAll };
inline constexpr auto kCoversNames = std::to_array<std::string_view>({"self", "team", "enemies", "all"});

struct Buff : Definition {
  static constexpr std::string_view kName = "buff";
  static constexpr std::string_view kDoc = "Something that a unit bears: it modifies, shields, restricts and reacts.";

  /// Fired in the battle, fired in the round, which round that was, and heard toward `every`.
  static constexpr std::uint32_t kCountersPerTrigger = 4;

  // A unit may bear many. What a search through them reads comes first, and then what applying one does, to share
  // cache lines.
  ListenerMask listens;
  std::vector<Trigger> triggers;
  /// The `attribute_bit` of all that it modifies.
  std::uint64_t modifies = 0;
  std::vector<Modifier> modifiers;
  Symbol exclusive = Symbol::kNone;
  States states = States::kNone;
  Covers covers = Covers::kBearer;
  Reapply reapply = Reapply::kRefresh;
  bool bound = false;
  bool hears_itself = false;
  /// A maximum of HP or of a resource depends on what it modifies.
  bool moves_caps = false;
  /// It has a shield or a duration.
  bool can_run_out = false;
  /// Applying it works out a shield, a value or a duration.
  bool takes_snapshot = false;
  /// The parts of its duration that are constants.
  Duration fixed_duration;
  /// An instance's values, then its triggers' counters.
  std::uint32_t cell_count = 0;
  /// What it adds to those of its bearer.
  std::uint32_t size = 0;
  std::int64_t modifier_work = 0;
  /// The sums of those of the attributes that it modifies.
  std::size_t dependents = 0;
  std::int64_t dependents_work = 0;
  Listeners listeners;
  std::vector<SkillEntry> skills;

  std::optional<Formula> shield;
  DurationRule duration;
  WholeFormula max_stacks{Count::kAll};
  std::int32_t stack_limit = limits::kStacks;
  Fixed rank;
  Values values;
  /// For each of its values, the place of that name in `Vocabulary::buff_values`.
  std::vector<std::uint32_t> value_names;
  Tags gives_tags;
  bool dispellable = true;
  bool survives_death = false;
  bool ends_on_leave = false;
  bool carries_over = false;
  bool adds_max_hp = false;
  /// It lies on the whole field, or the rules start every battle with it.
  bool is_weather = false;
  Symbol pointer = Symbol::kNone;

  bool can_be_spent() const { return cell_count > values.formulas.size() || can_run_out; }
  bool is_wide() const { return covers != Covers::kBearer; }

  void describe(auto& field) {
    Scope scope = field.scope();
    scope.buff_values = &values.names;
    scope.values_hidden = true;
    field.optional("reapply", choice(reapply, kReapplyNames), "What adding it again does. Default: `refresh`.");
    field.optional("max_stacks", whole(max_stacks, 1),
                   "With `reapply: stack`: the most stacks. A formula is worked out whenever stacks are added.",
                   scope.without_dice());
    field.check(reapply == Reapply::kStack || !field.has("max_stacks"), "max_stacks",
                R"('max_stacks' needs "reapply": "stack")");
    field.optional("exclusive", exclusive, "A group, of which a unit bears one buff at a time.");
    field.optional("rank", rank, "In its `exclusive` group, it gives way only to this rank or higher. Default: 0.");
    field.optional("values", values, "Formulas that are worked out at each application, and read as `buff.NAME`.",
                   scope);
    scope.values_hidden = false;
    field.optional("duration", duration, "How long it lasts, worked out at each application. Default: for ever.",
                   scope);
    field.optional("modifiers", modifiers, "Changes to the bearer's attributes.", scope);
    if (std::ranges::count(modifiers, Modifier::Kind::kMultiply, &Modifier::kind) > 0)
      stack_limit = limits::kMultiplyStacks;
    field.optional("shield", shield, "Damage to absorb, worked out at each application.", scope);
    field.optional("states", states, "States that hold while the buff is there.");
    field.optional("gives_tags", gives_tags, "Tags that the bearer has while the buff is there.");
    field.optional("triggers", triggers, "What it reacts to.", scope);
    field.optional("skills", skills, "Skills that the bearer knows while the buff is there.");
    describe_reach(field);
    pointer = field.pointer();
    field.labels(tags);
  }

 private:
  void describe_reach(auto& field) {
    field.optional("covers", choice(covers, kCoversNames),
                   "One instance lies on a whole side or the field, and works as if each unit there bore it. As a "
                   "passive it is an aura. Default: `self`.");
    field.check(!is_wide() || !duration.turns.formula, "duration",
                "a buff that covers many units counts 'rounds', not 'turns'");
    field.check(!is_wide() || skills.empty(), "skills", "a buff that covers many units can't give skills");
    field.optional("bound", bound, "It ends when its caster dies or leaves the field.");
    field.optional("dispellable", dispellable,
                   "With `false`, only an action that names it can remove, change or copy it.");
    field.optional("survives_death", survives_death, "Death does not take it.");
    field.optional("ends_on_leave", ends_on_leave, "It ends when its bearer leaves the field.");
    field.optional("carries_over", carries_over,
                   "The party keeps it from one wave to the next, and in a result's `survivors`.");
  }
};

}  // namespace riposte
