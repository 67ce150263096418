#pragma once

#include <array>
#include <optional>

#include "resolver/rules/fields.hpp"
#include "resolver/rules/state.hpp"

namespace riposte {

struct NamedUnit {
  std::string_view name;
  Who who;
};
inline constexpr auto kNamedUnits = std::to_array<NamedUnit>({{"self", Who::kSelf},
                                                              {"caster", Who::kCaster},
                                                              {"event.source", Who::kEventSource},
                                                              {"event.target", Who::kEventTarget}});

struct Selector {
  static constexpr std::string_view kName = "pool_selector";
  static constexpr std::string_view kDoc =
      "Picks units from a pool, which holds them in the order listed, party first. `ahead`, `behind` and `adjacent` "
      "hold the nearest first.";

  enum class Kind : std::uint8_t { kDefault, kUnit, kOwner, kInput, kPool };

  Kind kind = Kind::kDefault;
  /// The unit that it names, or whose neighbours its pool holds.
  Who who = Who::kSelf;
  Pool pool = Pool::kEnemies;
  /// The place of the input that it names.
  std::uint16_t input = 0;
  std::optional<Formula> where;
  std::optional<Formula> lowest;
  std::optional<Formula> highest;
  bool random = false;
  std::optional<Formula> weight;
  std::optional<Formula> range;
  std::optional<Formula> min_range;
  bool sight = true;
  Among among = Among::kField;
  States ignores = States::kNone;
  Count count;
  /// None, or the selector to use when this one finds nobody.
  std::vector<Selector> otherwise;
  /// For a skill's target whose candidates are simply the living of one side: how many of them it needs. Otherwise 0.
  std::int32_t needs_of_a_side = 0;

  /// This or an `else` holds such units.
  bool looks(Among where_to) const {
    const bool is_held = among == where_to || (among == Among::kFieldOrDead && where_to != Among::kBench);
    return (kind == Kind::kPool && is_held) || (!otherwise.empty() && otherwise.front().looks(where_to));
  }
  /// This or an `else` picks at random.
  bool draws_lots() const { return random || (!otherwise.empty() && otherwise.front().draws_lots()); }
  bool takes_all_active() const { return among == Among::kField && pool <= Pool::kAll && !where && !range; }
  bool ranks() const { return lowest || highest || random; }

  void describe(auto& field) {
    const Scope candidate = field.scope().with_target();
    kind = Kind::kPool;
    count = {1};
    field.required("from", choice(pool, kPoolNames), "The pool. `allies` leaves out `self`, and `team` includes it.");
    describe_whose(field);
    field.optional("where", where, "Keeps the candidates, each as `target`, for which this holds.", candidate);
    field.optional("lowest", lowest, "Picks those for which this is lowest.", candidate);
    field.optional("highest", highest, "Picks those for which this is highest.", candidate);
    field.optional("random", random, "Picks at random, each unit at most once.");
    field.optional("count", count, "How many. It is 1 with `lowest`, `highest` or `random`, and required without.",
                   field.scope().with_target(false));
    field.optional("weight", weight, "With `random`: each candidate's share of the chance. Default: 1.", candidate);
    describe_range(field, field.scope().with_target(false));
    describe_among(field);
    field.optional("ignores", ignores, "States that do not steer it, such as a taunt.");
    field.optional("else", AtMostOne<Selector>{otherwise}, "The selector to use when this one finds nobody.");
    field.check(random || !weight, "weight", "'weight' needs 'random'");
    field.check(int{field.has("lowest")} + int{field.has("highest")} + int{random} <= 1, "",
                "give only one of 'lowest', 'highest' and 'random'");
    field.check(ranks() || field.has("count"), "count", "'count' is required without 'lowest', 'highest' or 'random'");
  }

  void describe_range(auto& field, const Scope& scope) {
    field.optional("range", range, "On a grid: only units within this many steps of `self`.", scope);
    field.optional("min_range", min_range, "With `range`: only units at least this many steps away.", scope);
    field.check(range || !field.has("min_range"), "min_range", "'min_range' needs 'range'");
    const bool are_numbers = range && min_range && range->is_constant() && min_range->is_constant();
    field.check(!are_numbers || min_range->constant <= range->constant, "min_range", "must not be above 'range'");
    field.optional("sight", sight, "With `range`: no wall may stand between them. Default: `true`.");
    field.check(range || !field.has("sight"), "sight", "'sight' needs 'range'");
  }

 private:
  void describe_whose(auto& field) {
    // In the order of `Who`.
    static constexpr auto kNames =
        std::to_array<std::string_view>({"self", "target", "caster", "event.source", "event.target"});
    field.optional("of", choice(who, kNames),
                   "With `ahead`, `behind` or `adjacent`: whose neighbours. `target` is the first unit of an action's "
                   "default `to`. Default: `self`.");
    field.check(goes_by_slots(pool) || !field.has("of"), "of", "'of' needs the pool 'ahead', 'behind' or 'adjacent'");
    const bool is_in_an_action = field.scope().depth > 0;
    if (const auto reason = field.scope().with_target(is_in_an_action).lacks(who)) field.check(false, "of", *reason);
  }

  void describe_among(auto& field) {
    bool dead = false;
    bool with_dead = false;
    bool bench = false;
    field.optional("dead", dead, "The pool holds the dead in place of the living.");
    field.optional("with_dead", with_dead, "The pool holds the dead as well as the living.");
    field.optional("bench", bench, "The pool holds the living on the bench in place of those on the field.");
    among = dead ? Among::kDead : (bench ? Among::kBench : (with_dead ? Among::kFieldOrDead : Among::kField));
    field.check(!(dead && bench), "bench", "'dead' holds those on the bench too; give only one");
    field.check(!with_dead || !(dead || bench), "with_dead", "give only one of 'dead', 'with_dead' and 'bench'");
    field.check(!bench || !goes_by_slots(pool), "bench", "a unit on the bench has no neighbours");
  }
};

}  // namespace riposte
