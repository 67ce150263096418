#pragma once

#include "resolver/rules/unit.hpp"

namespace riposte {

struct WaveUnit {
  static constexpr std::string_view kName = "wave_unit";
  static constexpr std::string_view kDoc = "An enemy that arrives with a wave. Its id is `TEMPLATE#N`.";

  UnitSpec spec;
  Symbol pointer = Symbol::kNone;

  void describe(auto& field) {
    const UnitSpec* base = nullptr;
    field.required("template", base, "The template whose keys lie beneath its own.");
    if (base != nullptr) spec = *base;
    spec.describe(field);
    pointer = field.pointer();
    field.check(!spec.hp.is_zero, "", "a wave arrives alive");
  }
};

struct Wave {
  static constexpr std::string_view kName = "wave";
  static constexpr std::string_view kDoc = "Enemies that arrive together, when those before them are beaten.";

  std::vector<WaveUnit> units;

  void describe(auto& field) {
    Tags unread;
    field.required("units", units, "In the order that breaks ties.");
    field.check(!field.has("units") || (!units.empty() && units.size() <= limits::kUnitsPerSide), "units",
                "a wave has 1 to 256 units");
    field.check(units.empty() || !std::ranges::all_of(units, [](const WaveUnit& unit) { return unit.spec.bench; }),
                "units", "a wave needs at least one unit that is not on the bench");
    field.labels(unread);
  }
};

struct Encounter : Definition {
  static constexpr std::string_view kName = "encounter";
  static constexpr std::string_view kDoc =
      "Where a battle is fought, and what it takes to win: a dungeon, a stage, an arena's map.";

  std::optional<Grid> grid;
  std::vector<Wave> waves;
  std::optional<Formula> victory;
  std::optional<Formula> defeat;
  bool only_by_victory = false;
  const LootTable* loot = nullptr;
  Results results;

  void describe(auto& field) {
    const Scope scope = field.scope().cached();
    field.optional(
        "grid", grid,
        "Rows of `.` (floor), `#` (wall), `P` and `E` (floor that the party or the enemy starts on), and the "
        "symbols of [terrains](#terrain).");
    field.optional("waves", waves, "Those after the first, which is the request's `enemy`.");
    field.check(waves.size() <= limits::kWaves, "waves", "too many: the limit is 100 waves");
    std::size_t count = 0;
    for (const Wave& wave : waves) count += wave.units.size();
    field.check(count <= limits::kWaveUnits, "waves", "too many: the limit is 1024 units in all waves");
    field.optional("victory", victory, "The party wins when this holds after a queued step. `self` is its first unit.",
                   scope);
    field.optional("defeat", defeat, "The party loses when this holds. It is checked first.", scope);
    field.optional("only_by_victory", only_by_victory, "Beating every enemy is not enough.");
    field.check(!only_by_victory || victory, "only_by_victory", "'only_by_victory' needs 'victory'");
    field.optional("loot", loot, "Rolled once if the party wins.");
    results.describe_in(field, "Added to `battle.results`, in place of any of the same name.");
    field.labels(tags);
  }
};

/// An encounter of the ruleset's, or one that is written out in place.
struct EncounterChoice {
  const Encounter* encounter = nullptr;
  std::shared_ptr<const Encounter> own;
};

}  // namespace riposte
