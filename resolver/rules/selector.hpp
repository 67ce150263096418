#pragma once

#include <array>
#include <optional>

#include "resolver/rules/fields.hpp"

namespace riposte {

/// Units as one unit sees them. A trigger that leaves out `source` or `target` has `kAnyone`.
enum class Pool : std::uint8_t { kSelf, kAllies, kTeam, kEnemies, kAll, kAnyone };
inline constexpr auto kPoolNames = std::to_array<std::string_view>({"self", "allies", "team", "enemies", "all"});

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
      "Picks units from a pool, which holds them in the order listed, party first.";

  enum class Kind : std::uint8_t { kDefault, kUnit, kPool };

  Kind kind = Kind::kDefault;
  Who who = Who::kSelf;
  Pool pool = Pool::kEnemies;
  std::optional<Formula> where;
  std::optional<Formula> lowest;
  std::optional<Formula> highest;
  bool random = false;
  bool dead = false;
  Count count;

  bool ranks() const { return lowest || highest || random; }

  void describe(auto& field) {
    const Scope candidate = field.scope().with_target();
    kind = Kind::kPool;
    count = {1};
    field.required("from", choice(pool, kPoolNames), "The pool. `allies` leaves out `self`, and `team` includes it.");
    field.optional("where", where, "Keeps the candidates, each as `target`, for which this holds.", candidate);
    field.optional("lowest", lowest, "Picks those for which this is lowest.", candidate);
    field.optional("highest", highest, "Picks those for which this is highest.", candidate);
    field.optional("random", random, "Picks at random, each unit at most once.");
    field.optional("count", count, "How many. It is 1 with `lowest`, `highest` or `random`, and required without.");
    field.optional("dead", dead, "The pool holds the dead in place of the living.");
    field.check(int{field.has("lowest")} + int{field.has("highest")} + int{random} <= 1, "",
                "give only one of 'lowest', 'highest' and 'random'");
    field.check(ranks() || field.has("count"), "count", "'count' is required without 'lowest', 'highest' or 'random'");
  }
};

}  // namespace riposte
